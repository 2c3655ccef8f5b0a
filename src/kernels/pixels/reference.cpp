// Reference conversion of window coordinates to integers.
#include "kernels/common/reference.hpp"
#include "kernels/pixels/table.hpp"

#include <cmath>

namespace frusta::detail::reference {
namespace {

/// NaN gives `low`. Given two comparisons, GCC for AArch64 converts the value to an integer before
/// it chooses, which raises the invalid exception.
float clamped(float value, float low, float high) {
    return std::fmin(value > low ? value : low, high);
}

void to_pixels(const PixelLimits& grid, const float* x, const float* y, std::size_t count,
               const PixelArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto column = static_cast<std::uint32_t>(clamped(x[i], 0, grid.last_column));
        const auto row = static_cast<std::uint32_t>(clamped(y[i], 0, grid.last_row));
        out.column[i] = column;
        out.row[i] = row;
        out.offset[i] = row * grid.row_pitch + column;
    }
}

std::size_t snap(const Snapping& snapping, const float* x, const float* y, std::size_t count,
                 const SnappedArrays& out) {
    const float limit = snapping.limit;
    std::size_t out_of_range = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float steps_x = x[i] * snapping.steps_per_pixel;
        const float steps_y = y[i] * snapping.steps_per_pixel;
        const bool in_range = std::abs(steps_x) <= limit && std::abs(steps_y) <= limit;
        out.x[i] = static_cast<std::int32_t>(std::rint(clamped(steps_x, -limit, limit)));
        out.y[i] = static_cast<std::int32_t>(std::rint(clamped(steps_y, -limit, limit)));
        out.out_of_range[i] = in_range ? 0 : 1;
        out_of_range += out.out_of_range[i];
    }
    return out_of_range;
}

template <class Math>
constexpr PixelKernels table = {
    .to_pixels = to_pixels,
    .snap = snap,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(PixelKernels)
