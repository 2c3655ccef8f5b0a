// The rectangles' outputs, and their room for rounding, which kernels/rects/table.hpp explains.
#pragma once

#include "base/checks.hpp"
#include "kernels/rects/table.hpp"

#include <frusta/screen_rects.hpp>

namespace frusta::detail {

/// Sixteen roundings. `project` is within 7 of an exact clip coordinate, and the kernel within 6.
/// Adding the doubt and dividing, here and in `project`, make up the rest.
constexpr float box_tolerance = 0x1p-20f;
/// Twice that: multiplying the matrices, narrowing doubles and finding tangents add 13 at most.
constexpr float object_tolerance = 0x1p-19f;

/// A coordinate's doubt is `tolerance` times the sum of its terms' magnitudes.
RectProjection rect_projection_of(const Projector& projector, float tolerance) noexcept;

inline Error check_rects(std::size_t count, const ScreenRects& out) {
    return check_outputs(count, out.min_x, out.min_y, out.max_x, out.max_y, out.nearest_depth,
                         out.flags, out.nearest_w);
}

} // namespace frusta::detail
