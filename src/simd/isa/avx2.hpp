// AVX2 with FMA and F16C.
#pragma once

#include "simd/isa/x86.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// For each set of chosen lanes, their numbers in order.
struct Orders {
    std::uint8_t of[256][8];
};

consteval Orders find_orders() {
    Orders orders = {};
    for (int chosen = 0; chosen < 256; ++chosen) {
        int count = 0;
        for (std::uint8_t lane = 0; lane < 8; ++lane) {
            if ((chosen >> lane & 1) != 0) {
                orders.of[chosen][count++] = lane;
            }
        }
    }
    return orders;
}

inline constexpr Orders orders = find_orders();

struct Isa : X86<Isa, xsimd::avx2> {
    static constexpr Backend backend = Backend::avx2;

    // xsimd's own is unfused on this architecture.
    FRUSTA_INLINE static Floats fma(Floats a, Floats b, Floats c) {
        return _mm256_fmadd_ps(a, b, c);
    }

    FRUSTA_INLINE static Floats least_words(Floats a, Floats b) {
        const __m256i sign = _mm256_set1_epi64x(INT64_MIN);
        const __m256i b_is_less =
            _mm256_cmpgt_epi64(_mm256_xor_si256(_mm256_castps_si256(a), sign),
                               _mm256_xor_si256(_mm256_castps_si256(b), sign));
        return _mm256_blendv_ps(a, b, _mm256_castsi256_ps(b_is_less));
    }

    template <class RowAt>
    FRUSTA_INLINE static Floats join(RowAt row_at) {
        return _mm256_insertf128_ps(_mm256_castps128_ps256(row_at(0)), row_at(1), 1);
    }
    FRUSTA_INLINE static __m128 row(Floats values, std::size_t k) {
        return k == 0 ? _mm256_castps256_ps128(values) : _mm256_extractf128_ps(values, 1);
    }
    FRUSTA_INLINE static Floats zip_low(Floats a, Floats b) { return _mm256_unpacklo_ps(a, b); }
    FRUSTA_INLINE static Floats zip_high(Floats a, Floats b) { return _mm256_unpackhi_ps(a, b); }
    template <int order>
    FRUSTA_INLINE static Floats shuffle(Floats a, Floats b) {
        return _mm256_shuffle_ps(a, b, order);
    }

    // Not by vmaskmov: AMD does not promise that its idle lanes cannot fault, and stores it slowly.
    FRUSTA_INLINE static Floats load_first(const float* from, std::size_t count) {
        const __m128 low = load_first_of_row(from, count < 4 ? count : 4);
        const __m128 high =
            count > 4 ? load_first_of_row(from + 4, count - 4) : _mm_shuffle_ps(low, low, 0xFF);
        return _mm256_set_m128(high, low);
    }
    FRUSTA_INLINE static void store_first(float* to, Floats values, std::size_t count) {
        __m128 last = row(values, 0);
        if (count > 4) {
            _mm_storeu_ps(to, last);
            last = row(values, 1);
            to += 4;
            count -= 4;
        }
        store_first_of_row(to, last, count);
    }
    FRUSTA_INLINE static void stream(float* to, Floats values) { _mm256_stream_ps(to, values); }
    FRUSTA_INLINE static void store_packed(float* to, const Quad& p, bool streaming) {
        Quad thirds = packed_thirds(p);
        store_three(to, _mm256_insertf128_ps(thirds.x, row(thirds.y, 0), 1),
                    _mm256_blend_ps(thirds.z, thirds.x, 0xF0),
                    _mm256_permute2f128_ps(thirds.y, thirds.z, 0x31), streaming);
    }

    FRUSTA_INLINE static Quad load_short_triples(const std::byte* first) {
        const __m256i padded = _mm256_setr_epi32(0x03020100, 0x05040504, 0x09080706, 0x0B0A0B0A,
                                                 0x03020100, 0x05040504, 0x09080706, 0x0B0A0B0A);
        const auto two_in_each_row = [&](std::size_t i) -> Floats {
            Floats rows =
                join([&](std::size_t k) { return load_row<16>(first + 24 * k + 12 * i); });
            return _mm256_castsi256_ps(_mm256_shuffle_epi8(_mm256_castps_si256(rows), padded));
        };
        Floats low = two_in_each_row(0);
        Floats high = two_in_each_row(1);
        return {shuffle<0x88>(low, high), shuffle<0xDD>(low, high), low, low};
    }

    template <class Put>
    FRUSTA_INLINE static void pack_pairs(const Quad& p, Put put) {
        Floats low = zip_low(p.x, p.y);
        Floats high = zip_high(p.x, p.y);
        put(_mm256_insertf128_ps(low, row(high, 0), 1));
        put(_mm256_permute2f128_ps(low, high, 0x31));
    }
    template <class Put>
    FRUSTA_INLINE static void pack_quads(const Quad& p, Put put) {
        Quad rows = transposed(p);
        put(_mm256_insertf128_ps(rows.x, row(rows.y, 0), 1));
        put(_mm256_insertf128_ps(rows.z, row(rows.w, 0), 1));
        put(_mm256_permute2f128_ps(rows.x, rows.y, 0x31));
        put(_mm256_permute2f128_ps(rows.z, rows.w, 0x31));
    }

    template <class AddressOf>
    FRUSTA_INLINE static Floats gather(AddressOf address_of) {
        return gather_eight(address_of, 0);
    }

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        return _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from)));
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        const __m256i gathered = _mm256_shuffle_epi8(values, _mm256_set1_epi32(0x0C080400));
        const __m128i bytes = _mm_unpacklo_epi32(_mm256_castsi256_si128(gathered),
                                                 _mm256_extracti128_si256(gathered, 1));
        std::memcpy(to, &bytes, width);
    }
    FRUSTA_INLINE static Ints average_bytes(Ints a, Ints b) { return _mm256_avg_epu8(a, b); }

    FRUSTA_INLINE static unsigned bits(Mask mask) {
        return static_cast<unsigned>(_mm256_movemask_ps(mask));
    }
    FRUSTA_INLINE static std::size_t count_bits(unsigned bits) {
        return static_cast<unsigned>(_mm_popcnt_u32(bits));
    }

    struct Lookup {
        Ints places;

        FRUSTA_INLINE explicit Lookup(const std::int32_t* first)
            : places(Ints::load_unaligned(first)) {}
        FRUSTA_INLINE Floats in(const float* values) const {
            return _mm256_permutevar8x32_ps(_mm256_loadu_ps(values), places);
        }
    };

    struct Selection {
        Ints order;

        FRUSTA_INLINE explicit Selection(unsigned bits) : order(load_bytes(orders.of[bits])) {}
        FRUSTA_INLINE Floats compress(Floats values) const {
            return _mm256_permutevar8x32_ps(values, order);
        }
    };

    FRUSTA_INLINE static Ints round_to_ints(Floats values) { return _mm256_cvtps_epi32(values); }
    FRUSTA_INLINE static Floats from_halves(Ints halves) {
        return _mm256_cvtph_ps(
            _mm_packus_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
    }

    FRUSTA_INLINE static DoubleHalf widen_low(Floats values) {
        return _mm256_cvtps_pd(row(values, 0));
    }
    FRUSTA_INLINE static DoubleHalf widen_high(Floats values) {
        return _mm256_cvtps_pd(row(values, 1));
    }
    FRUSTA_INLINE static Floats narrow(DoubleHalf low, DoubleHalf high) {
        return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
    }
};

} // namespace frusta::detail::FRUSTA_ISA
