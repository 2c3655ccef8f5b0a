// AVX-512 F, CD, DQ, BW and VL.

// GCC 12 warns of the undefined operands in its own intrinsics.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ == 12
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "kernels/isa/x86.hpp"
#include "kernels/simd/tables.hpp"

namespace frusta::kernels {
namespace simd {
namespace {

/// Indices for two two-register permutes that together draw on three registers.
struct Route {
    std::int32_t first[16];
    std::int32_t second[16];
};

/// `source(lane)` numbers the wanted value among the 48 of the three registers.
template <class Source>
consteval Route find_route(Source source) {
    Route route = {};
    for (int lane = 0; lane < 16; ++lane) {
        route.first[lane] = source(lane) % 32;
        route.second[lane] = source(lane) < 32 ? lane : source(lane) - 16;
    }
    return route;
}

template <int axis>
constexpr Route unpacking = find_route([](int lane) { return 3 * lane + axis; });

template <int third>
constexpr Route packing = find_route([](int lane) {
    const int place = 16 * third + lane;
    return 16 * (place % 3) + place / 3;
});

struct Avx512 : X86<Avx512, xsimd::avx512bw> {
    // xsimd 8.1's own is unfused here.
    FRUSTA_INLINE static Floats fma(Floats a, Floats b, Floats c) {
        return _mm512_fmadd_ps(a, b, c);
    }

    template <class QuadAt>
    FRUSTA_INLINE static Floats join(QuadAt quad_at) {
        const __m512 two = _mm512_insertf32x4(_mm512_castps128_ps512(quad_at(0)), quad_at(1), 1);
        return _mm512_insertf32x4(_mm512_insertf32x4(two, quad_at(2), 2), quad_at(3), 3);
    }
    FRUSTA_INLINE static __m128 quad(Floats values, std::size_t k) {
        if (k < 2) {
            return k == 0 ? _mm512_castps512_ps128(values) : _mm512_extractf32x4_ps(values, 1);
        }
        return k == 2 ? _mm512_extractf32x4_ps(values, 2) : _mm512_extractf32x4_ps(values, 3);
    }
    FRUSTA_INLINE static Floats zip_low(Floats a, Floats b) { return _mm512_unpacklo_ps(a, b); }
    FRUSTA_INLINE static Floats zip_high(Floats a, Floats b) { return _mm512_unpackhi_ps(a, b); }
    template <int order>
    FRUSTA_INLINE static Floats shuffle(Floats a, Floats b) {
        return _mm512_shuffle_ps(a, b, order);
    }

    FRUSTA_INLINE static __mmask16 first_lanes(std::size_t count) {
        return static_cast<__mmask16>((1U << count) - 1);
    }
    FRUSTA_INLINE static Floats load_first(const float* from, std::size_t count) {
        return _mm512_maskz_loadu_ps(first_lanes(count), from);
    }
    FRUSTA_INLINE static void store_first(float* to, Floats values, std::size_t count) {
        _mm512_mask_storeu_ps(to, first_lanes(count), values);
    }
    FRUSTA_INLINE static void stream(float* to, Floats values) { _mm512_stream_ps(to, values); }

    FRUSTA_INLINE static Floats follow(const Route& route, const Quad<Floats>& from) {
        const __m512 two = _mm512_permutex2var_ps(from.x, _mm512_loadu_si512(route.first), from.y);
        return _mm512_permutex2var_ps(two, _mm512_loadu_si512(route.second), from.z);
    }
    FRUSTA_INLINE static Quad<Floats> load_packed(const float* first) {
        Quad<Floats> thirds = {_mm512_loadu_ps(first), _mm512_loadu_ps(first + 16),
                               _mm512_loadu_ps(first + 32), Floats(1.0f)};
        return {follow(unpacking<0>, thirds), follow(unpacking<1>, thirds),
                follow(unpacking<2>, thirds), thirds.w};
    }
    FRUSTA_INLINE static void store_packed(float* to, const Quad<Floats>& p, bool streaming) {
        store_three(to, follow(packing<0>, p), follow(packing<1>, p), follow(packing<2>, p),
                    streaming);
    }

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        return _mm512_cvtepu8_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_cvtepi32_epi8(values));
    }
    FRUSTA_INLINE static void store_first_bytes(std::uint8_t* to, Ints values, std::size_t count) {
        _mm_mask_storeu_epi8(to, first_lanes(count), _mm512_cvtepi32_epi8(values));
    }

    template <std::uint8_t bit>
    FRUSTA_INLINE static Ints add_flag(Ints flags, Mask mask) {
        return _mm512_mask_or_epi32(flags, mask.data, flags, Ints(bit));
    }
    FRUSTA_INLINE static Ints finish_flags(Ints flags, Mask valid) {
        return _mm512_mask_mov_epi32(Ints(flag::invalid), valid.data, flags);
    }

    FRUSTA_INLINE static unsigned bits(Mask mask) { return mask.data; }
    FRUSTA_INLINE static std::size_t count_bits(unsigned bits) {
        return static_cast<unsigned>(_mm_popcnt_u32(bits));
    }

    struct Selection {
        __mmask16 chosen;

        FRUSTA_INLINE explicit Selection(unsigned bits) : chosen(static_cast<__mmask16>(bits)) {}

        // Into a register and merging: on Zen 4, compressing to memory is microcoded, and zeroing
        // waits for the register's old value.
        FRUSTA_INLINE Floats compress(Floats values) const {
            return _mm512_mask_compress_ps(values, chosen, values);
        }
    };

    FRUSTA_INLINE static Ints round_to_ints(Floats values) { return _mm512_cvtps_epi32(values); }
    FRUSTA_INLINE static Floats from_halves(Ints halves) {
        return _mm512_cvtph_ps(_mm512_cvtepi32_epi16(halves));
    }

    FRUSTA_INLINE static DoubleHalf widen_low(Floats values) {
        return _mm512_cvtps_pd(_mm512_castps512_ps256(values));
    }
    FRUSTA_INLINE static DoubleHalf widen_high(Floats values) {
        return _mm512_cvtps_pd(_mm512_extractf32x8_ps(values, 1));
    }
    FRUSTA_INLINE static Floats narrow(DoubleHalf low, DoubleHalf high) {
        return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)),
                                  _mm512_cvtpd_ps(high), 1);
    }
};

} // namespace
} // namespace simd

constinit const Tables avx512_tables = {&simd::table<simd::Avx512, simd::Fused>,
                                        &simd::table<simd::Avx512, simd::Unfused>};

} // namespace frusta::kernels
