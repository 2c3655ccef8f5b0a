#include "ops/culling/rect_projection.hpp"

#include "math/mapping.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

/// How far the mapping in floats can be from the exact one, over its scale.
float padding_of(const AxisMap& exact, double scale, double offset) {
    const bool rounds = scale != 1 || offset != 0;
    const double error = std::abs(scale - exact.scale) + std::abs(offset - exact.offset) +
                         (rounds ? 0x1p-24 * (4 * std::abs(scale) + std::abs(offset)) : 0);
    // Padding by 2 reaches across the whole viewport.
    return error < 2 * std::abs(scale) ? static_cast<float>(error / std::abs(scale)) : 2;
}

} // namespace

RectProjection rect_projection_of(const Projector& projector, float tolerance) noexcept {
    const Projection& projection = projector.internal_projection();
    const auto doubt = [&](std::size_t row, std::size_t column) {
        const float magnitude = std::abs(projection.rows[row][column]);
        const float underflow = magnitude != 0 || column == 3 ? smallest_w : 0;
        return tolerance * magnitude + underflow;
    };
    RectProjection made = {};
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            made.rows[row][column] = projection.rows[row][column];
            made.doubts[row][column] = doubt(row, column) + (row < 2 ? doubt(3, column) : 0);
        }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        made.scale[axis] = projection.scale[axis];
        made.offset[axis] = projection.offset[axis];
        made.padding[axis] =
            padding_of(axis_map(projector.viewport(), projector.conventions(), axis),
                       made.scale[axis], made.offset[axis]);
    }
    made.reversed_depth = projection.reversed_depth;
    return made;
}

} // namespace frusta::detail
