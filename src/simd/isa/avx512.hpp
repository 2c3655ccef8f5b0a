// AVX-512 F, CD, DQ, BW and VL.
#pragma once

// GCC 12 warns of the undefined operands in its own intrinsics.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ == 12
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "simd/isa/x86.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// How to make one register from three: a permute of two, and a mask that brings in the other.
struct Route {
    std::int32_t places[16];
    __mmask16 others;
};

/// An axis has different lanes in each third of 16 packed vertices. So the first two thirds can be
/// blended, which is cheaper than a permute.
consteval Route find_unpacking(int axis) {
    Route route = {};
    for (int lane = 0; lane < 16; ++lane) {
        const int place = 3 * lane + axis;
        route.places[lane] = place % 16 + (place < 32 ? 0 : 16);
        route.others |= static_cast<__mmask16>(place / 16 == 1 ? 1 << place % 16 : 0);
    }
    return route;
}

consteval Route find_packing(int third) {
    Route route = {};
    for (int lane = 0; lane < 16; ++lane) {
        const int place = 16 * third + lane;
        route.places[lane] = place / 3 + (place % 3 == 1 ? 16 : 0);
        route.others |= static_cast<__mmask16>(place % 3 == 2 ? 1 << lane : 0);
    }
    return route;
}

inline constexpr Route unpacking[] = {find_unpacking(0), find_unpacking(1), find_unpacking(2)};
inline constexpr Route packing[] = {find_packing(0), find_packing(1), find_packing(2)};

struct Isa : X86<Isa, xsimd::avx512bw> {
    static constexpr Backend backend = Backend::avx512;

    // xsimd 8.1's own is unfused here.
    FRUSTA_INLINE static Floats fma(Floats a, Floats b, Floats c) {
        return _mm512_fmadd_ps(a, b, c);
    }

    FRUSTA_INLINE static Floats least_words(Floats a, Floats b) {
        return _mm512_castsi512_ps(
            _mm512_min_epu64(_mm512_castps_si512(a), _mm512_castps_si512(b)));
    }

    template <class RowAt>
    FRUSTA_INLINE static Floats join(RowAt row_at) {
        const __m512 two = _mm512_insertf32x4(_mm512_castps128_ps512(row_at(0)), row_at(1), 1);
        return _mm512_insertf32x4(_mm512_insertf32x4(two, row_at(2), 2), row_at(3), 3);
    }
    FRUSTA_INLINE static __m128 row(Floats values, std::size_t k) {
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
        return _mm512_mask_loadu_ps(_mm512_set1_ps(from[count - 1]), first_lanes(count), from);
    }
    FRUSTA_INLINE static void store_first(float* to, Floats values, std::size_t count) {
        _mm512_mask_storeu_ps(to, first_lanes(count), values);
    }
    FRUSTA_INLINE static void stream(float* to, Floats values) { _mm512_stream_ps(to, values); }

    /// Whole lines and two-register permutes, in place of sixteen small loads.
    template <std::size_t stride>
    FRUSTA_INLINE static Quad load_spaced(const std::byte* first) {
        static_assert(stride == 16 || stride == 32);
        const auto line = [&](std::size_t i) {
            constexpr __mmask16 to_last_z = stride == 16 ? 0x7FFF : 0x07FF;
            return i + 1 < stride / 4 ? _mm512_loadu_ps(first + 64 * i)
                                      : _mm512_maskz_loadu_ps(to_last_z, first + 64 * i);
        };
        const auto four_vertices = [&](std::size_t i) {
            return stride == 16 ? line(i)
                                : _mm512_shuffle_f32x4(line(2 * i), line(2 * i + 1), 0x88);
        };
        const __m512i x_then_y =
            _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
        const __m512i z_twice =
            _mm512_setr_epi32(2, 6, 10, 14, 18, 22, 26, 30, 2, 6, 10, 14, 18, 22, 26, 30);
        const auto eight_vertices = [&](std::size_t i, __m512i places) {
            return _mm512_permutex2var_ps(four_vertices(2 * i), places, four_vertices(2 * i + 1));
        };
        const __m512 low = eight_vertices(0, x_then_y);
        const __m512 high = eight_vertices(1, x_then_y);
        return {
            _mm512_shuffle_f32x4(low, high, 0x44), _mm512_shuffle_f32x4(low, high, 0xEE),
            _mm512_mask_blend_ps(0xFF00, eight_vertices(0, z_twice), eight_vertices(1, z_twice)),
            Floats(1.0f)};
    }

    FRUSTA_INLINE static Quad load_pairs(const std::byte* first) {
        const __m512i evens =
            _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
        Floats low = _mm512_loadu_ps(first);
        Floats high = _mm512_loadu_ps(first + 64);
        return {_mm512_permutex2var_ps(low, evens, high),
                _mm512_permutex2var_ps(low, Ints(evens) + Ints(1), high), low, low};
    }
    FRUSTA_INLINE static Quad load_short_triples(const std::byte* first) {
        const __m512i low = _mm512_loadu_si512(first);
        const __m512i high = _mm512_castsi256_si512(
            _mm256_loadu_si256(reinterpret_cast<const __m256i*>(first + 64)));
        const auto word = [&](int start) -> Floats {
            const auto at = [start](int lane) {
                return (3 * lane + start) * 0x10001 + (start == 0 ? 0x10000 : 0);
            };
            const __m512i places =
                _mm512_set_epi32(at(15), at(14), at(13), at(12), at(11), at(10), at(9), at(8),
                                 at(7), at(6), at(5), at(4), at(3), at(2), at(1), at(0));
            return _mm512_castsi512_ps(_mm512_permutex2var_epi16(low, places, high));
        };
        Floats z = word(2);
        return {word(0), z, z, z};
    }

    FRUSTA_INLINE static Quad load_packed(const float* first) {
        const auto axis = [&](const Route& route) -> Floats {
            const __m512 two = _mm512_mask_blend_ps(route.others, _mm512_loadu_ps(first),
                                                    _mm512_loadu_ps(first + 16));
            return _mm512_permutex2var_ps(two, _mm512_loadu_si512(route.places),
                                          _mm512_loadu_ps(first + 32));
        };
        return {axis(unpacking[0]), axis(unpacking[1]), axis(unpacking[2]), Floats(1.0f)};
    }
    FRUSTA_INLINE static void store_packed(float* to, const Quad& p, bool streaming) {
        const auto third = [&](const Route& route) -> Floats {
            const __m512i places = _mm512_loadu_si512(route.places);
            return _mm512_mask_permutexvar_ps(_mm512_permutex2var_ps(p.x, places, p.y),
                                              route.others, places, p.z);
        };
        store_three(to, third(packing[0]), third(packing[1]), third(packing[2]), streaming);
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static void store_row(std::byte* to, __m128 values) {
        if constexpr (bytes == 12) {
#if defined(__GNUC__)
            // GCC would merge this with the extraction of the row, into an instruction that
            // faults on the fourth float although it does not write it.
            __asm__("" : "+v"(values));
#endif
            _mm_mask_storeu_ps(to, 7, values);
        } else {
            X86::store_row<bytes>(to, values);
        }
    }

    template <class Put>
    FRUSTA_INLINE static void pack_pairs(const Quad& p, Put put) {
        put(_mm512_permutex2var_ps(p.x, zipping(0), p.y));
        put(_mm512_permutex2var_ps(p.x, zipping(8), p.y));
    }
    template <class Put>
    FRUSTA_INLINE static void pack_quads(const Quad& p, Put put) {
        const auto half = [&](int first) {
            pack_pairs({_mm512_permutex2var_ps(p.x, zipping(first), p.z),
                        _mm512_permutex2var_ps(p.y, zipping(first), p.w), p.z, p.w},
                       put);
        };
        half(0);
        half(8);
    }
    /// The places that take lanes from two registers by turns, from lane `n` on.
    FRUSTA_INLINE static __m512i zipping(int n) {
        return _mm512_set_epi32(n + 23, n + 7, n + 22, n + 6, n + 21, n + 5, n + 20, n + 4, n + 19,
                                n + 3, n + 18, n + 2, n + 17, n + 1, n + 16, n);
    }

    template <class AddressOf>
    FRUSTA_INLINE static Floats gather(AddressOf address_of) {
        return _mm512_insertf32x8(_mm512_castps256_ps512(gather_eight(address_of, 0)),
                                  gather_eight(address_of, 8), 1);
    }

    /// As `load_packed`: a blend and a permute for each axis.
    FRUSTA_INLINE static Four<DoubleHalf> load_packed_doubles(const std::byte* first) {
        const auto axis = [&](__mmask8 second, __m512i places) -> DoubleHalf {
            const __m512d two =
                _mm512_mask_blend_pd(second, _mm512_loadu_pd(first), _mm512_loadu_pd(first + 64));
            return _mm512_permutex2var_pd(two, places, _mm512_loadu_pd(first + 128));
        };
        DoubleHalf z = axis(0x49, _mm512_set_epi64(15, 12, 9, 6, 3, 0, 5, 2));
        return {axis(0x92, _mm512_set_epi64(13, 10, 7, 4, 1, 6, 3, 0)),
                axis(0x24, _mm512_set_epi64(14, 11, 8, 5, 2, 7, 4, 1)), z, z};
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

    FRUSTA_INLINE static unsigned bits(Mask mask) {
        return mask.data;
    }
    FRUSTA_INLINE static std::size_t count_bits(unsigned bits) {
        return static_cast<unsigned>(_mm_popcnt_u32(bits));
    }

    struct Lookup {
        Ints places;

        FRUSTA_INLINE explicit Lookup(const std::int32_t* first)
            : places(Ints::load_unaligned(first)) {}
        FRUSTA_INLINE Floats in(const float* values) const {
            return _mm512_permutexvar_ps(places, _mm512_loadu_ps(values));
        }
    };

    struct Selection {
        __mmask16 chosen;

        FRUSTA_INLINE explicit Selection(unsigned bits) : chosen(static_cast<__mmask16>(bits)) {}

        // Into a register and merging: on Zen 4, compressing to memory is microcoded, and zeroing
        // waits for the register's old value.
        FRUSTA_INLINE Floats compress(Floats values) const {
            return _mm512_mask_compress_ps(values, chosen, values);
        }
    };

    FRUSTA_INLINE static Ints round_to_ints(Floats values) {
        return _mm512_cvtps_epi32(values);
    }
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

} // namespace frusta::detail::FRUSTA_ISA
