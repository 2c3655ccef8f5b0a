// WebAssembly's 128-bit SIMD. It has no FMA, prefetch or streaming store. "Relaxed SIMD" is not
// used, since its results differ from one CPU to the next.
#pragma once

#include "simd/defaults.hpp"
#include "simd/isa/byte_orders.hpp"

#include <wasm_simd128.h>

namespace frusta::detail::FRUSTA_ISA {

struct Isa : Defaults<Isa, xsimd::wasm> {
    static constexpr Backend backend = Backend::wasm;

    /// Lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`.
    template <int... lanes>
    FRUSTA_INLINE static Floats pick(Floats a, Floats b) {
        constexpr int at[] = {lanes...};
        return wasm_i32x4_shuffle(a.data, b.data, at[0], at[1], at[2], at[3]);
    }
    FRUSTA_INLINE static Floats zip_low(Floats a, Floats b) { return pick<0, 4, 1, 5>(a, b); }
    FRUSTA_INLINE static Floats zip_high(Floats a, Floats b) { return pick<2, 6, 3, 7>(a, b); }
    template <int i>
    FRUSTA_INLINE static Floats spread(Floats rows) {
        return pick<i, i, i, i>(rows, rows);
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static Floats load_row(const std::byte* from) {
        if constexpr (bytes == 16) {
            return wasm_v128_load(from);
        } else if constexpr (bytes == 12) {
            return wasm_v128_load32_lane(from + 8, wasm_v128_load64_zero(from), 2);
        } else if constexpr (bytes == 8) {
            return wasm_v128_load64_zero(from);
        } else if constexpr (bytes == 6) {
            return wasm_v128_load16_lane(from + 4, wasm_v128_load32_zero(from), 2);
        } else {
            std::uint32_t word = 0;
            static_assert(bytes <= sizeof word);
            std::memcpy(&word, from, bytes);
            return wasm_u32x4_make(word, 0, 0, 0);
        }
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static void store_row(std::byte* to, Floats row) {
        if constexpr (bytes == 12) {
            wasm_v128_store64_lane(to, row.data, 0);
            wasm_v128_store32_lane(to + 8, row.data, 2);
        } else {
            std::memcpy(to, &row, bytes);
        }
    }

    FRUSTA_INLINE static Quad load_pairs(const std::byte* first) {
        Floats low = load_row<16>(first);
        Floats high = load_row<16>(first + 16);
        return {pick<0, 2, 4, 6>(low, high), pick<1, 3, 5, 7>(low, high), low, low};
    }

    FRUSTA_INLINE static Quad load_packed(const float* first) {
        Floats xyzx = Floats::load_unaligned(first);
        Floats yzxy = Floats::load_unaligned(first + 4);
        Floats zxyz = Floats::load_unaligned(first + 8);
        Floats early_yz = pick<1, 2, 4, 5>(xyzx, yzxy);
        Floats late_xy = pick<2, 3, 5, 6>(yzxy, zxyz);
        return {pick<0, 3, 4, 6>(xyzx, late_xy), pick<0, 2, 5, 7>(early_yz, late_xy),
                pick<1, 3, 4, 7>(early_yz, zxyz), Floats(1.0f)};
    }

    // The default would call memcpy for a size that is not a constant.
    FRUSTA_INLINE static void store_first(float* to, Floats values, std::size_t count) {
        float lanes[width];
        values.store_unaligned(lanes);
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < width; ++i) {
            const std::size_t lane = i < count ? i : 0;
            std::memcpy(to + lane, lanes + lane, sizeof(float));
        }
    }

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        return wasm_u32x4_extend_low_u16x8(
            wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        const v128_t low_bytes = wasm_i32x4_const_splat(0x0C080400);
        wasm_v128_store32_lane(to, wasm_i8x16_swizzle(values.data, low_bytes), 0);
    }

    /// The average of a byte and a mask is the byte moved down a bit, with the mask's bit on top.
    template <std::uint8_t bit>
    FRUSTA_INLINE static Ints add_flag(Ints flags, Mask mask) {
        return wasm_u8x16_avgr(flags.data, mask.data);
    }

    FRUSTA_INLINE static unsigned bits(Mask mask) { return wasm_i32x4_bitmask(mask.data); }
    FRUSTA_INLINE static std::size_t count_bits(unsigned bits) {
        return static_cast<std::size_t>(__builtin_popcount(bits));
    }

    struct Selection {
        v128_t order;

        FRUSTA_INLINE explicit Selection(unsigned bits) : order(wasm_v128_load(orders.of[bits])) {}
        FRUSTA_INLINE Floats compress(Floats values) const {
            return wasm_i8x16_swizzle(values.data, order);
        }
    };

    FRUSTA_INLINE static Ints round_to_ints(Floats values) {
        return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(values.data));
    }

    FRUSTA_INLINE static DoubleHalf widen_low(Floats values) {
        return wasm_f64x2_promote_low_f32x4(values.data);
    }
    FRUSTA_INLINE static DoubleHalf widen_high(Floats values) {
        return widen_low(pick<2, 3, 2, 3>(values, values));
    }
    FRUSTA_INLINE static Floats narrow(DoubleHalf low, DoubleHalf high) {
        return pick<0, 1, 4, 5>(wasm_f32x4_demote_f64x2_zero(low.data),
                                wasm_f32x4_demote_f64x2_zero(high.data));
    }
};

} // namespace frusta::detail::FRUSTA_ISA
