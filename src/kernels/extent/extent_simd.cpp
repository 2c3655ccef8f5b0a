// The box around positions. No NaN reaches min or max.
#include "kernels/common/simd_largest.hpp"
#include "kernels/extent/table.hpp"
#include "simd/doubles.hpp"

#include <limits>

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// The extent of the positions that each lane has seen.
template <class Number>
class LaneExtents {
public:
    using Register = xsimd::batch<Number, Isa::Arch>;

    FRUSTA_INLINE void add(Register x, Register y, Register z) {
        const auto is_finite = [](Register value) { return xsimd::abs(value) < Register(endless); };
        auto finite = is_finite(x) & is_finite(y) & is_finite(z);
        Register point[] = {x, y, z};
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            low_[k] = xsimd::min(low_[k], xsimd::select(finite, point[k], Register(endless)));
            high_[k] = xsimd::max(high_[k], xsimd::select(finite, point[k], Register(-endless)));
        }
    }

    FRUSTA_INLINE void widen(PointExtent& extent) const {
        FRUSTA_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            const double low = fold(low_[k], [](Number a, Number b) { return a < b ? a : b; });
            const double high = fold(high_[k], [](Number a, Number b) { return a > b ? a : b; });
            extent.low[k] = low < extent.low[k] ? low : extent.low[k];
            extent.high[k] = high > extent.high[k] ? high : extent.high[k];
        }
    }

private:
    static constexpr Number endless = std::numeric_limits<Number>::infinity();

    /// By halves, which keeps the chain of steps short.
    template <class Pick>
    FRUSTA_INLINE static Number fold(Register values, Pick pick) {
        Number lanes[Register::size];
        values.store_unaligned(lanes);
        FRUSTA_UNROLL
        for (std::size_t half = Register::size / 2; half != 0; half /= 2) {
            for (std::size_t i = 0; i < half; ++i) {
                lanes[i] = pick(lanes[i], lanes[i + half]);
            }
        }
        return lanes[0];
    }

    Register low_[3] = {Register(endless), Register(endless), Register(endless)};
    Register high_[3] = {Register(-endless), Register(-endless), Register(-endless)};
};

FRUSTA_KERNEL void widen_to_floats(const Arrays& in, std::size_t count, PointExtent& extent) {
    LaneExtents<float> lanes;
    for_each_batch(count, [&](auto batch) {
        lanes.add(batch.load(in.x), batch.load(in.y), batch.load(in.z));
    });
    lanes.widen(extent);
}

FRUSTA_KERNEL void widen_to_doubles(const DoubleArrays& in, std::size_t count,
                                    PointExtent& extent) {
    LaneExtents<double> lanes;
    for_each_batch(count, [&](auto batch) {
        Doubles x = Doubles::load(batch, in.x);
        Doubles y = Doubles::load(batch, in.y);
        Doubles z = Doubles::load(batch, in.z);
        lanes.add(x.low, y.low, z.low);
        lanes.add(x.high, y.high, z.high);
    });
    lanes.widen(extent);
}

std::uint32_t largest_index(const IndexArray& indices, std::size_t count) {
    if (indices.width == 1) {
        return largest_word<std::uint8_t>(indices.first, count, 0xFF);
    }
    return indices.width == 2 ? largest_word<std::uint16_t>(indices.first, count, 0xFFFF)
                              : largest_word<std::uint32_t>(indices.first, count, 0xFFFFFFFF);
}

template <class Math>
constexpr ExtentKernels table = {
    .widen_to_floats = widen_to_floats,
    .widen_to_doubles = widen_to_doubles,
    .largest_index = largest_index,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(ExtentKernels)
