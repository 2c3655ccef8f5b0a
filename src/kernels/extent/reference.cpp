// The reference for the box around positions.
#include "kernels/common/reference.hpp"
#include "kernels/common/reference_memory.hpp"
#include "kernels/extent/table.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail::reference {
namespace {

template <class Coordinates>
void widen_to(const Coordinates& in, std::size_t count, PointExtent& extent) {
    for (std::size_t i = 0; i < count; ++i) {
        const double point[] = {in.x[i], in.y[i], in.z[i]};
        if (std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2])) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                extent.low[axis] = std::min(extent.low[axis], point[axis]);
                extent.high[axis] = std::max(extent.high[axis], point[axis]);
            }
        }
    }
}

std::uint32_t largest_index(const IndexArray& indices, std::size_t count) {
    std::size_t largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        largest = std::max(largest, index_at(indices, i));
    }
    return static_cast<std::uint32_t>(largest);
}

template <class Math>
constexpr ExtentKernels table = {
    .widen_to_floats = widen_to<Arrays>,
    .widen_to_doubles = widen_to<DoubleArrays>,
    .largest_index = largest_index,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(ExtentKernels)
