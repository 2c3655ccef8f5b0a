// NEON on AArch64.
#include "kernels/simd/tables.hpp"

#include <arm_neon.h>

namespace frusta::kernels {
namespace simd {
namespace {

/// For each set of chosen lanes, the numbers of their bytes in order.
struct Orders {
    std::uint8_t of[16][16];
};

consteval Orders find_orders() {
    Orders orders = {};
    for (int chosen = 0; chosen < 16; ++chosen) {
        int count = 0;
        for (std::uint8_t byte = 0; byte < 16; ++byte) {
            if ((chosen >> (byte / 4) & 1) != 0) {
                orders.of[chosen][count++] = byte;
            }
        }
    }
    return orders;
}

constexpr Orders orders = find_orders();

struct Neon {
    using Arch = xsimd::neon64;
    using Floats = xsimd::batch<float, Arch>;
    using Ints = xsimd::batch<std::int32_t, Arch>;
    using Mask = xsimd::batch_bool<float, Arch>;
    using DoubleHalf = xsimd::batch<double, Arch>;
    static constexpr std::size_t width = 4;

    FRUSTA_INLINE static Floats fma(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
    FRUSTA_INLINE static Floats held(Floats value) { return value; }
    // xsimd's own are estimates with Newton steps.
    FRUSTA_INLINE static Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
    FRUSTA_INLINE static Floats sqrt(Floats a) { return vsqrtq_f32(a); }

    // Arm cores notice a run of whole-line stores and stream it by themselves.
    FRUSTA_INLINE static void stream(float* to, Floats values) { vst1q_f32(to, values); }
    static void finish_streaming() {}
    // Left to the hardware, since no figure shows that asking helps.
    FRUSTA_INLINE static void prefetch(const char*) {}

    /// Up to 8 bytes, and zeros.
    template <std::size_t bytes>
    FRUSTA_INLINE static float32x2_t load_pair(const void* from) {
        std::uint64_t word = 0;
        std::memcpy(&word, from, bytes);
        return vcreate_f32(word);
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static float32x4_t load_quad(const std::byte* from) {
        if constexpr (bytes == 16) {
            return vreinterpretq_f32_u8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(from)));
        } else if constexpr (bytes == 12) {
            return vcombine_f32(load_pair<8>(from), load_pair<4>(from + 8));
        } else {
            return vcombine_f32(load_pair<bytes>(from), vdup_n_f32(0));
        }
    }

    template <std::size_t bytes>
    FRUSTA_INLINE static void store_quad(std::byte* to, float32x4_t quad) {
        if constexpr (bytes == 12) {
            store_quad<8>(to, quad);
            store_quad<4>(to + 8, vextq_f32(quad, quad, 2));
        } else {
            std::memcpy(to, &quad, bytes);
        }
    }

    FRUSTA_INLINE static Floats load_first(const float* first, std::size_t count) {
        const auto* from = reinterpret_cast<const std::byte*>(first);
        if (count > 2) {
            return count == 4 ? load_quad<16>(from) : load_quad<12>(from);
        }
        return count == 2 ? load_quad<8>(from) : load_quad<4>(from);
    }
    FRUSTA_INLINE static void store_first(float* first, Floats values, std::size_t count) {
        auto* to = reinterpret_cast<std::byte*>(first);
        if (count > 2) {
            count == 4 ? store_quad<16>(to, values) : store_quad<12>(to, values);
        } else {
            count == 2 ? store_quad<8>(to, values) : store_quad<4>(to, values);
        }
    }

    FRUSTA_INLINE static Quad<Floats> transposed(const Quad<Floats>& q) {
        const float32x4_t xz_low = vzip1q_f32(q.x, q.z);
        const float32x4_t yw_low = vzip1q_f32(q.y, q.w);
        const float32x4_t xz_high = vzip2q_f32(q.x, q.z);
        const float32x4_t yw_high = vzip2q_f32(q.y, q.w);
        return {vzip1q_f32(xz_low, yw_low), vzip2q_f32(xz_low, yw_low),
                vzip1q_f32(xz_high, yw_high), vzip2q_f32(xz_high, yw_high)};
    }

    template <std::size_t bytes, class AddressOf>
    FRUSTA_INLINE static Quad<Floats> load_rows(AddressOf address_of) {
        return transposed({load_quad<bytes>(address_of(0)), load_quad<bytes>(address_of(1)),
                           load_quad<bytes>(address_of(2)), load_quad<bytes>(address_of(3))});
    }
    template <std::size_t bytes, class AddressOf>
    FRUSTA_INLINE static void store_rows(const Quad<Floats>& values, AddressOf address_of) {
        Quad<Floats> rows = transposed(values);
        store_quad<bytes>(address_of(0), rows.x);
        store_quad<bytes>(address_of(1), rows.y);
        store_quad<bytes>(address_of(2), rows.z);
        store_quad<bytes>(address_of(3), rows.w);
    }

    /// x, y and z of vertices that lie `stride` apart. The gap after each may be read.
    template <std::size_t stride>
    FRUSTA_INLINE static Quad<Floats> load_spaced(const std::byte* first) {
        return load_rows<16>([&](std::size_t lane) { return first + lane * stride; });
    }

    /// Two words for each lane, from consecutive pairs.
    FRUSTA_INLINE static Quad<Floats> load_pairs(const std::byte* first) {
        const float32x4_t low = load_quad<16>(first);
        const float32x4_t high = load_quad<16>(first + 16);
        return {vuzp1q_f32(low, high), vuzp2q_f32(low, high), low, low};
    }

    FRUSTA_INLINE static Quad<Floats> load_packed(const float* first) {
        const float32x4x3_t p = vld3q_f32(first);
        return {p.val[0], p.val[1], p.val[2], Floats(1.0f)};
    }
    FRUSTA_INLINE static void store_packed(float* to, const Quad<Floats>& p, bool /*streaming*/) {
        const float32x4x3_t components = {{p.x, p.y, p.z}};
        vst3q_f32(to, components);
    }

    FRUSTA_INLINE static Ints load_bytes(const std::uint8_t* from) {
        const uint16x8_t words = vmovl_u8(vreinterpret_u8_f32(load_pair<4>(from)));
        return vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(words)));
    }
    FRUSTA_INLINE static std::uint32_t low_bytes(Ints values) {
        const uint8x8_t bytes = vqtbl1_u8(vreinterpretq_u8_s32(values), vcreate_u8(0x0C080400));
        return vget_lane_u32(vreinterpret_u32_u8(bytes), 0);
    }
    FRUSTA_INLINE static void store_bytes(std::uint8_t* to, Ints values) {
        const std::uint32_t bytes = low_bytes(values);
        std::memcpy(to, &bytes, width);
    }
    FRUSTA_INLINE static void store_first_bytes(std::uint8_t* to, Ints values, std::size_t count) {
        const std::uint32_t bytes = low_bytes(values);
        for (std::size_t i = 0; i < count; ++i) {
            to[i] = static_cast<std::uint8_t>(bytes >> (8 * i));
        }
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
    FRUSTA_INLINE static std::uint32_t or_lanes(Ints values) {
        const uint64x2_t pairs = vreinterpretq_u64_s32(values);
        const std::uint64_t pair = vgetq_lane_u64(pairs, 0) | vgetq_lane_u64(pairs, 1);
        return static_cast<std::uint32_t>(pair | pair >> 32);
    }

    FRUSTA_INLINE static unsigned bits(Mask mask) {
        static constexpr std::uint32_t weights[] = {1, 2, 4, 8};
        return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
    }
    FRUSTA_INLINE static std::size_t count_bits(unsigned bits) {
        constexpr std::uint64_t count_of_each_nibble = 0x4332322132212110;
        return count_of_each_nibble >> (4 * bits) & 7;
    }

    /// Lane i takes `values[places[i]]`. Every place is below `width`.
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
    FRUSTA_INLINE static Ints multiply_add_ints(Ints a, Ints b, Ints c) {
        return vmlaq_s32(c, a, b);
    }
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

} // namespace
} // namespace simd

constinit const Tables neon_tables = {&simd::table<simd::Neon, simd::Fused>,
                                      &simd::table<simd::Neon, simd::Unfused>};

} // namespace frusta::kernels
