// What the x86 backends share: wide registers are 128-bit quads side by side, and shuffles work
// within each quad, so one transposition serves every width.
//
// Isa supplies join (a register from its quads), quad (the reverse), and the three shuffles.
#pragma once

#include "kernels/simd/batch.hpp"

#include <immintrin.h>

namespace frusta::kernels::simd {

template <class Isa, class Architecture>
struct X86 {
    using Arch = Architecture;
    using Floats = xsimd::batch<float, Arch>;
    using Ints = xsimd::batch<std::int32_t, Arch>;
    using Mask = xsimd::batch_bool<float, Arch>;
    using DoubleHalf = xsimd::batch<double, Arch>;
    static constexpr std::size_t width = Floats::size;

    FRUSTA_INLINE static Floats divide(Floats a, Floats b) { return a / b; }
    FRUSTA_INLINE static Floats sqrt(Floats a) { return xsimd::sqrt(a); }
    FRUSTA_INLINE static void prefetch(const char* line) { _mm_prefetch(line, _MM_HINT_T0); }
    static void finish_streaming() { _mm_sfence(); }

    /// The same value, in a register. GCC would otherwise load it again for each use.
    FRUSTA_INLINE static Floats held(Floats value) {
#if defined(__GNUC__) && !defined(__clang__)
        __asm__("" : "+v"(value.data));
#endif
        return value;
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static __m128 load_quad(const std::byte* from) {
        if constexpr (bytes == 16) {
            return _mm_castsi128_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
        } else if constexpr (bytes == 12) {
            return _mm_movelh_ps(load_quad<8>(from), load_quad<4>(from + 8));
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
            return _mm_castsi128_ps(_mm_cvtsi64_si128(static_cast<long long>(word)));
        }
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static void store_quad(std::byte* to, __m128 quad) {
        if constexpr (bytes == 12) {
            store_quad<8>(to, quad);
            store_quad<4>(to + 8, _mm_movehl_ps(quad, quad));
        } else {
            std::memcpy(to, &quad, bytes);
        }
    }

    /// `count` is from 1 to 4; the other lanes are zero.
    FRUSTA_INLINE static __m128 load_first_of_quad(const float* first, std::size_t count) {
        const auto* from = reinterpret_cast<const std::byte*>(first);
        if (count > 2) {
            return count == 4 ? load_quad<16>(from) : load_quad<12>(from);
        }
        return count == 2 ? load_quad<8>(from) : load_quad<4>(from);
    }

    FRUSTA_INLINE static void store_first_of_quad(float* first, __m128 quad, std::size_t count) {
        auto* to = reinterpret_cast<std::byte*>(first);
        if (count > 2) {
            count == 4 ? store_quad<16>(to, quad) : store_quad<12>(to, quad);
        } else {
            count == 2 ? store_quad<8>(to, quad) : store_quad<4>(to, quad);
        }
    }

    FRUSTA_INLINE static void store_first_bytes(std::uint8_t* to, Ints values, std::size_t count) {
        std::uint8_t bytes[width];
        Isa::store_bytes(bytes, values);
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, width);
        for (std::size_t i = 0; i < count; ++i, word >>= 8) {
            to[i] = static_cast<std::uint8_t>(word);
        }
    }

    FRUSTA_INLINE static Quad<Floats> transposed(const Quad<Floats>& q) {
        Floats xy_low = Isa::zip_low(q.x, q.y);
        Floats zw_low = Isa::zip_low(q.z, q.w);
        Floats xy_high = Isa::zip_high(q.x, q.y);
        Floats zw_high = Isa::zip_high(q.z, q.w);
        return {pick<0, 1, 0, 1>(xy_low, zw_low), pick<2, 3, 2, 3>(xy_low, zw_low),
                pick<0, 1, 0, 1>(xy_high, zw_high), pick<2, 3, 2, 3>(xy_high, zw_high)};
    }

    /// The first `bytes` at `address_of(lane)`, as up to four words in each lane.
    template <std::size_t bytes, class AddressOf>
    FRUSTA_INLINE static Quad<Floats> load_rows(AddressOf address_of) {
        auto row = [&](std::size_t i) {
            return Isa::join(
                [&](std::size_t k) { return load_quad<bytes>(address_of(4 * k + i)); });
        };
        return transposed({row(0), row(1), row(2), row(3)});
    }

    template <std::size_t bytes, class AddressOf>
    FRUSTA_INLINE static void store_rows(const Quad<Floats>& values, AddressOf address_of) {
        Quad<Floats> rows = transposed(values);
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < width / 4; ++k) {
            store_quad<bytes>(address_of(4 * k), Isa::quad(rows.x, k));
            store_quad<bytes>(address_of(4 * k + 1), Isa::quad(rows.y, k));
            store_quad<bytes>(address_of(4 * k + 2), Isa::quad(rows.z, k));
            store_quad<bytes>(address_of(4 * k + 3), Isa::quad(rows.w, k));
        }
    }

    /// x, y and z of vertices that lie `stride` apart. The gap after each may be read.
    template <std::size_t stride>
    FRUSTA_INLINE static Quad<Floats> load_spaced(const std::byte* first) {
        return load_rows<16>([&](std::size_t lane) { return first + lane * stride; });
    }

    /// Two words for each lane, from consecutive pairs.
    FRUSTA_INLINE static Quad<Floats> load_pairs(const std::byte* first) {
        auto half = [&](std::size_t i) {
            return Isa::join([&](std::size_t k) { return load_quad<16>(first + 32 * k + 16 * i); });
        };
        Floats low = half(0);
        Floats high = half(1);
        return {pick<0, 2, 0, 2>(low, high), pick<1, 3, 1, 3>(low, high), low, low};
    }

    /// Each quad takes four vertices, which lie as xyzx yzxy zxyz.
    FRUSTA_INLINE static Quad<Floats> load_packed(const float* first) {
        auto third = [&](std::size_t i) {
            return Isa::join([&](std::size_t k) { return _mm_loadu_ps(first + 12 * k + 4 * i); });
        };
        Floats xyzx = third(0);
        Floats yzxy = third(1);
        Floats zxyz = third(2);
        Floats yzyz = pick<1, 2, 0, 1>(xyzx, yzxy);
        Floats xyxy = pick<2, 3, 1, 2>(yzxy, zxyz);
        return {pick<0, 3, 0, 2>(xyzx, xyxy), pick<0, 2, 1, 3>(yzyz, xyxy),
                pick<1, 3, 0, 3>(yzyz, zxyz), Floats(1.0f)};
    }

    /// The reverse of `load_packed`, within each quad.
    FRUSTA_INLINE static Quad<Floats> packed_thirds(const Quad<Floats>& p) {
        Floats xxyy = pick<0, 2, 0, 2>(p.x, p.y);
        Floats yyzz = pick<1, 3, 1, 3>(p.y, p.z);
        Floats zzxx = pick<0, 2, 1, 3>(p.z, p.x);
        return {pick<0, 2, 0, 2>(xxyy, zzxx), pick<0, 2, 1, 3>(yyzz, xxyy),
                pick<1, 3, 1, 3>(zzxx, yyzz), p.w};
    }

    FRUSTA_INLINE static void store_three(float* to, Floats a, Floats b, Floats c, bool streaming) {
        if (streaming) {
            Isa::stream(to, a);
            Isa::stream(to + width, b);
            Isa::stream(to + 2 * width, c);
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
        return Isa::average_bytes(flags, std::bit_cast<Ints>(mask));
    }

    /// The eighth step: `flag::invalid`, alone.
    FRUSTA_INLINE static Ints finish_flags(Ints flags, Mask valid) {
        return add_flag<flag::invalid>(flags & std::bit_cast<Ints>(valid), ~valid);
    }

    FRUSTA_INLINE static std::uint32_t or_lanes(Ints values) {
        auto floats = std::bit_cast<Floats>(values);
        __m128 quad = Isa::quad(floats, 0);
        FRUSTA_UNROLL
        for (std::size_t k = 1; k < width / 4; ++k) {
            quad = _mm_or_ps(quad, Isa::quad(floats, k));
        }
        quad = _mm_or_ps(quad, _mm_movehl_ps(quad, quad));
        auto pair = static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_castps_si128(quad)));
        return static_cast<std::uint32_t>(pair | pair >> 32);
    }

    /// Wraps around.
    FRUSTA_INLINE static Ints multiply_add_ints(Ints a, Ints b, Ints c) {
        return a * b + c;
    }

private:
    /// Two elements of each quad of `a`, then two of `b`.
    template <int a0, int a1, int b0, int b1>
    FRUSTA_INLINE static Floats pick(Floats a, Floats b) {
        return Isa::template shuffle<_MM_SHUFFLE(b1, b0, a1, a0)>(a, b);
    }
};

} // namespace frusta::kernels::simd
