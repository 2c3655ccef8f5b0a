// NEON on AArch64. Its cores notice a run of whole-line stores and stream it by themselves, and no
// figure shows that prefetching helps them, so both hints keep their defaults.
#pragma once

#include "simd/defaults.hpp"
#include "simd/isa/byte_orders.hpp"

#include <arm_neon.h>

namespace frusta::detail::FRUSTA_ISA {

struct Isa : Defaults<Isa, xsimd::neon64> {
    static constexpr Backend backend = Backend::neon;

    FRUSTA_INLINE static Floats fma(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
    // xsimd's own are estimates with Newton steps.
    FRUSTA_INLINE static Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
    FRUSTA_INLINE static Floats sqrt(Floats a) { return vsqrtq_f32(a); }

    /// Up to 8 bytes, and zeros.
    template <std::size_t bytes>
    FRUSTA_INLINE static float32x2_t load_pair(const void* from) {
        std::uint64_t word = 0;
        std::memcpy(&word, from, bytes);
        return vcreate_f32(word);
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static float32x4_t load_row(const std::byte* from) {
        if constexpr (bytes == 16) {
            return vreinterpretq_f32_u8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(from)));
        } else if constexpr (bytes == 12) {
            return vcombine_f32(load_pair<8>(from), load_pair<4>(from + 8));
        } else {
            return vcombine_f32(load_pair<bytes>(from), vdup_n_f32(0));
        }
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static void store_row(std::byte* to, float32x4_t quad) {
        if constexpr (bytes == 12) {
            store_row<8>(to, quad);
            store_row<4>(to + 8, vextq_f32(quad, quad, 2));
        } else {
            std::memcpy(to, &quad, bytes);
        }
    }

    FRUSTA_INLINE static Floats zip_low(Floats a, Floats b) { return vzip1q_f32(a, b); }
    FRUSTA_INLINE static Floats zip_high(Floats a, Floats b) { return vzip2q_f32(a, b); }

    FRUSTA_INLINE static Quad load_pairs(const std::byte* first) {
        const float32x4_t low = load_row<16>(first);
        const float32x4_t high = load_row<16>(first + 16);
        return {vuzp1q_f32(low, high), vuzp2q_f32(low, high), low, low};
    }

    FRUSTA_INLINE static Quad load_packed(const float* first) {
        const float32x4x3_t p = vld3q_f32(first);
        return {p.val[0], p.val[1], p.val[2], Floats(1.0f)};
    }
    FRUSTA_INLINE static void store_packed(float* to, const Quad& p, bool /*streaming*/) {
        const float32x4x3_t components = {{p.x, p.y, p.z}};
        vst3q_f32(to, components);
    }

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        const uint16x8_t words = vmovl_u8(vreinterpret_u8_f32(load_pair<4>(from)));
        return vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(words)));
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        const uint8x8_t bytes = vqtbl1_u8(vreinterpretq_u8_s32(values), vcreate_u8(0x0C080400));
        std::memcpy(to, &bytes, width);
    }

    /// Flags are added from the lowest bit up. Shift-and-insert keeps the bits below `bit` and
    /// fills the rest from the mask, in one instruction and with no constant.
    template <std::uint8_t bit>
    FRUSTA_INLINE static Ints add_flag(Ints flags, Mask mask) {
        constexpr int place = std::countr_zero(bit);
        return vsliq_n_s32(flags, vreinterpretq_s32_u32(mask), place);
    }
    FRUSTA_INLINE static Ints finish_flags(Ints flags, Mask valid) {
        return vbslq_s32(valid, flags & Ints(0xFF & ~flag::invalid), Ints(flag::invalid));
    }

    FRUSTA_INLINE static unsigned bits(Mask mask) {
        static constexpr std::uint32_t weights[] = {1, 2, 4, 8};
        return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
    }

    struct Lookup {
        uint8x16_t bytes;

        FRUSTA_INLINE explicit Lookup(const std::int32_t* first)
            : bytes(vreinterpretq_u8_s32(
                  vmlaq_n_s32(vdupq_n_s32(0x03020100), vld1q_s32(first), 0x04040404))) {}
        FRUSTA_INLINE Floats in(const float* values) const {
            return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(vld1q_f32(values)), bytes));
        }
    };

    struct Selection {
        uint8x16_t order;

        FRUSTA_INLINE explicit Selection(unsigned bits) : order(vld1q_u8(orders.of[bits])) {}
        FRUSTA_INLINE Floats compress(Floats values) const {
            return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(values), order));
        }
    };

    FRUSTA_INLINE static Ints round_to_ints(Floats values) { return vcvtnq_s32_f32(values); }
    FRUSTA_INLINE static Floats from_halves(Ints halves) {
        return vcvt_f32_f16(vreinterpret_f16_s16(vmovn_s32(halves)));
    }

    FRUSTA_INLINE static DoubleHalf widen_low(Floats values) {
        return vcvt_f64_f32(vget_low_f32(values));
    }
    FRUSTA_INLINE static DoubleHalf widen_high(Floats values) { return vcvt_high_f64_f32(values); }
    FRUSTA_INLINE static Floats narrow(DoubleHalf low, DoubleHalf high) {
        return vcvt_high_f32_f64(vcvt_f32_f64(low), high);
    }
};

} // namespace frusta::detail::FRUSTA_ISA
