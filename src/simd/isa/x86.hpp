// What the x86 sets share. A wide register is 128-bit rows side by side, and its shuffles work
// within each row, so one way of rearranging vertices serves every width.
//
// Beyond the contract, each set supplies `shuffle` and `average_bytes`.
#pragma once

#include "simd/defaults.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#else
#include <emmintrin.h> // The other takes longer to read than a short family does to compile.
#endif

namespace frusta::detail::FRUSTA_ISA {

template <class Set, class Architecture>
struct X86 : Defaults<Set, Architecture> {
    using Base = Defaults<Set, Architecture>;
    using Base::width;
    using typename Base::Floats;
    using typename Base::Ints;
    using typename Base::Mask;
    using typename Base::Quad;

    FRUSTA_INLINE static void prefetch(const char* line) { _mm_prefetch(line, _MM_HINT_T0); }

    // GCC would otherwise load the value again for each use.
    FRUSTA_INLINE static Floats held(Floats value) {
#if defined(__GNUC__) && !defined(__clang__)
        __asm__("" : "+v"(value.data));
#endif
        return value;
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static __m128 load_row(const std::byte* from) {
        if constexpr (bytes == 16) {
            return _mm_castsi128_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
        } else if constexpr (bytes == 12) {
            return _mm_movelh_ps(load_row<8>(from), load_row<4>(from + 8));
        } else {
            std::uint64_t word = 0;
            if constexpr (bytes == 6 || bytes == 3) {
                // In two loads: one copy of an odd size would go through the stack.
                constexpr std::size_t head = bytes / 3 * 2;
                std::uint64_t rest = 0;
                std::memcpy(&word, from, head);
                std::memcpy(&rest, from + head, bytes - head);
                word |= rest << (8 * head);
            } else {
                std::memcpy(&word, from, bytes);
            }
            return _mm_castsi128_ps(_mm_set_epi64x(0, static_cast<long long>(word)));
        }
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static void store_row(std::byte* to, __m128 row) {
        if constexpr (bytes == 12) {
            store_row<8>(to, row);
            store_row<4>(to + 8, _mm_movehl_ps(row, row));
        } else {
            std::memcpy(to, &row, bytes);
        }
    }

    /// `count` is from 1 to 4; the other lanes repeat the last value.
    FRUSTA_INLINE static __m128 load_first_of_row(const float* first, std::size_t count) {
        const auto* from = reinterpret_cast<const std::byte*>(first);
        const __m128 last = _mm_set1_ps(first[count - 1]);
        if (count > 2) {
            return count == 4 ? load_row<16>(from) : _mm_movelh_ps(load_row<8>(from), last);
        }
        return _mm_move_ss(last, load_row<4>(from));
    }

    FRUSTA_INLINE static void store_first_of_row(float* first, __m128 row, std::size_t count) {
        auto* to = reinterpret_cast<std::byte*>(first);
        if (count > 2) {
            count == 4 ? store_row<16>(to, row) : store_row<12>(to, row);
        } else {
            count == 2 ? store_row<8>(to, row) : store_row<4>(to, row);
        }
    }

    FRUSTA_INLINE static Quad transposed(const Quad& q) {
        Floats xy_low = Set::zip_low(q.x, q.y);
        Floats zw_low = Set::zip_low(q.z, q.w);
        Floats xy_high = Set::zip_high(q.x, q.y);
        Floats zw_high = Set::zip_high(q.z, q.w);
        return {pick<0, 1, 0, 1>(xy_low, zw_low), pick<2, 3, 2, 3>(xy_low, zw_low),
                pick<0, 1, 0, 1>(xy_high, zw_high), pick<2, 3, 2, 3>(xy_high, zw_high)};
    }

    template <int i>
    FRUSTA_INLINE static Floats spread(Floats rows) {
        return pick<i, i, i, i>(rows, rows);
    }
    template <int i>
    FRUSTA_INLINE static typename Base::DoubleHalf zip_doubles(Floats a, Floats b) {
        return std::bit_cast<typename Base::DoubleHalf>(
            pick<2 * i, 2 * i + 1, 2 * i, 2 * i + 1>(a, b));
    }

    FRUSTA_INLINE static Quad load_pairs(const std::byte* first) {
        auto half = [&](std::size_t i) {
            return Set::join([&](std::size_t k) { return load_row<16>(first + 32 * k + 16 * i); });
        };
        Floats low = half(0);
        Floats high = half(1);
        return {pick<0, 2, 0, 2>(low, high), pick<1, 3, 1, 3>(low, high), low, low};
    }

    /// Each row takes four vertices, which lie as xyzx yzxy zxyz.
    FRUSTA_INLINE static Quad load_packed(const float* first) {
        auto third = [&](std::size_t i) {
            return Set::join([&](std::size_t k) { return _mm_loadu_ps(first + 12 * k + 4 * i); });
        };
        Floats xyzx = third(0);
        Floats yzxy = third(1);
        Floats zxyz = third(2);
        Floats yzyz = pick<1, 2, 0, 1>(xyzx, yzxy);
        Floats xyxy = pick<2, 3, 1, 2>(yzxy, zxyz);
        return {pick<0, 3, 0, 2>(xyzx, xyxy), pick<0, 2, 1, 3>(yzyz, xyxy),
                pick<1, 3, 0, 3>(yzyz, zxyz), Floats(1.0f)};
    }

    /// The reverse of `load_packed`, within each row.
    FRUSTA_INLINE static Quad packed_thirds(const Quad& p) {
        Floats xxyy = pick<0, 2, 0, 2>(p.x, p.y);
        Floats yyzz = pick<1, 3, 1, 3>(p.y, p.z);
        Floats zzxx = pick<0, 2, 1, 3>(p.z, p.x);
        return {pick<0, 2, 0, 2>(xxyy, zzxx), pick<0, 2, 1, 3>(yyzz, xxyy),
                pick<1, 3, 1, 3>(zzxx, yyzz), p.w};
    }

    FRUSTA_INLINE static void store_three(float* to, Floats a, Floats b, Floats c, bool streaming) {
        if (streaming) {
            Set::stream(to, a);
            Set::stream(to + width, b);
            Set::stream(to + 2 * width, c);
        } else {
            a.store_unaligned(to);
            b.store_unaligned(to + width);
            c.store_unaligned(to + 2 * width);
        }
    }

    /// Flags are added from the lowest bit up. Averaging a byte with a mask shifts it right and
    /// sets its top bit from the mask, in one instruction; after eight steps each is in place.
    template <std::uint8_t bit>
    FRUSTA_INLINE static Ints add_flag(Ints flags, Mask mask) {
        return Set::average_bytes(flags, std::bit_cast<Ints>(mask));
    }

#if defined(__AVX2__)
    /// By broadcasts and blends: the gather instruction is slow on AMD's CPUs, and on Intel's that
    /// are patched against Downfall.
    template <class AddressOf>
    FRUSTA_INLINE static __m256 gather_eight(AddressOf address_of, std::size_t first) {
        const auto at = [&](std::size_t lane) {
            float value;
            std::memcpy(&value, address_of(first + lane), sizeof value);
            return _mm256_set1_ps(value);
        };
        const auto two = [&](std::size_t i) { return _mm256_blend_ps(at(i), at(i + 1), 0xAA); };
        const auto four = [&](std::size_t i) { return _mm256_blend_ps(two(i), two(i + 2), 0xCC); };
        return _mm256_blend_ps(four(0), four(4), 0xF0);
    }
#endif

    FRUSTA_INLINE static std::uint32_t or_lanes(Ints values) {
        auto floats = std::bit_cast<Floats>(values);
        __m128 all = Set::row(floats, 0);
        FRUSTA_UNROLL
        for (std::size_t k = 1; k < width / 4; ++k) {
            all = _mm_or_ps(all, Set::row(floats, k));
        }
        all = _mm_or_ps(all, _mm_movehl_ps(all, all));
        std::uint64_t pair = 0;
        std::memcpy(&pair, &all, sizeof pair);
        return static_cast<std::uint32_t>(pair | pair >> 32);
    }

private:
    /// Two elements of each row of `a`, then two of `b`.
    template <int a0, int a1, int b0, int b1>
    FRUSTA_INLINE static Floats pick(Floats a, Floats b) {
        return Set::template shuffle<_MM_SHUFFLE(b1, b0, a1, a0)>(a, b);
    }
};

} // namespace frusta::detail::FRUSTA_ISA
