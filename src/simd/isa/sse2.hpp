// The x86-64 baseline. It has no FMA.
#pragma once

#include "simd/isa/x86.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// With no variable shuffle, lanes move down by one and then by two, as masks say.
struct Moves {
    std::int32_t by[16][2][4];
};

consteval Moves find_moves() {
    Moves moves = {};
    for (int chosen = 0; chosen < 16; ++chosen) {
        int gap = 0;
        for (int lane = 0; lane < 4; ++lane) {
            if ((chosen >> lane & 1) == 0) {
                ++gap;
                continue;
            }
            moves.by[chosen][0][lane - (gap & 1)] = -(gap & 1);
            moves.by[chosen][1][lane - gap] = -(gap >> 1);
        }
    }
    return moves;
}

inline constexpr Moves moves = find_moves();

struct Isa : X86<Isa, xsimd::sse2> {
    static constexpr Backend backend = Backend::sse2;

    FRUSTA_INLINE static Floats zip_low(Floats a, Floats b) { return _mm_unpacklo_ps(a, b); }
    FRUSTA_INLINE static Floats zip_high(Floats a, Floats b) { return _mm_unpackhi_ps(a, b); }
    template <int order>
    FRUSTA_INLINE static Floats shuffle(Floats a, Floats b) {
        return _mm_shuffle_ps(a, b, order);
    }

    FRUSTA_INLINE static Floats load_first(const float* from, std::size_t count) {
        return load_first_of_row(from, count);
    }
    FRUSTA_INLINE static void store_first(float* to, Floats values, std::size_t count) {
        store_first_of_row(to, values, count);
    }
    FRUSTA_INLINE static void stream(float* to, Floats values) { _mm_stream_ps(to, values); }
    FRUSTA_INLINE static void store_packed(float* to, const Quad& p, bool streaming) {
        Quad thirds = packed_thirds(p);
        store_three(to, thirds.x, thirds.y, thirds.z, streaming);
    }

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        const __m128i bytes =
            _mm_castps_si128(load_row<4>(reinterpret_cast<const std::byte*>(from)));
        const __m128i zero = _mm_setzero_si128();
        return _mm_unpacklo_epi16(_mm_unpacklo_epi8(bytes, zero), zero);
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        const __m128i low = values & Ints(0xFF);
        const __m128i words = _mm_packs_epi32(low, low);
        const __m128i bytes = _mm_packus_epi16(words, words);
        std::memcpy(to, &bytes, width);
    }
    FRUSTA_INLINE static Ints average_bytes(Ints a, Ints b) { return _mm_avg_epu8(a, b); }

    FRUSTA_INLINE static unsigned bits(Mask mask) {
        return static_cast<unsigned>(_mm_movemask_ps(mask));
    }

    struct Selection {
        unsigned chosen;

        FRUSTA_INLINE explicit Selection(unsigned bits) : chosen(bits) {}

        FRUSTA_INLINE Floats compress(Floats values) const {
            auto moved = [&](std::size_t step, __m128 shifted, __m128 unshifted) {
                const __m128 mask =
                    std::bit_cast<Floats>(Ints::load_unaligned(moves.by[chosen][step]));
                return _mm_or_ps(_mm_and_ps(mask, shifted), _mm_andnot_ps(mask, unshifted));
            };
            const __m128 once = moved(0, shuffle<_MM_SHUFFLE(3, 3, 2, 1)>(values, values), values);
            return moved(1, _mm_movehl_ps(once, once), once);
        }
    };

    FRUSTA_INLINE static Ints round_to_ints(Floats values) { return _mm_cvtps_epi32(values); }

    // SSE2 multiplies only the even lanes, and xsimd would fall back to scalar code.
    FRUSTA_INLINE static Ints multiply_add_ints(Ints a, Ints b, Ints c) {
        const __m128 even = _mm_castsi128_ps(_mm_mul_epu32(a, b));
        const __m128 odd =
            _mm_castsi128_ps(_mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32)));
        const __m128 products = _mm_movelh_ps(zip_low(even, odd), zip_high(even, odd));
        return Ints(_mm_castps_si128(products)) + c;
    }

    FRUSTA_INLINE static DoubleHalf widen_low(Floats values) { return _mm_cvtps_pd(values); }
    FRUSTA_INLINE static DoubleHalf widen_high(Floats values) {
        return _mm_cvtps_pd(_mm_movehl_ps(values, values));
    }
    FRUSTA_INLINE static Floats narrow(DoubleHalf low, DoubleHalf high) {
        return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
    }
};

} // namespace frusta::detail::FRUSTA_ISA
