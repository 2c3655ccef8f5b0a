// How much room the rectangles leave for rounding. kernels/rects/table.hpp says how it is used.
#pragma once

#include "kernels/rects/table.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// Sixteen roundings. `project` is within 7 of an exact clip coordinate, and the kernel within 6.
/// Adding the doubt and dividing, here and in `project`, make up the rest.
constexpr float box_tolerance = 0x1p-20f;
/// Twice that: multiplying the matrices, narrowing doubles and finding tangents add 13 at most.
constexpr float object_tolerance = 0x1p-19f;

/// A coordinate's doubt is `tolerance` times the sum of its terms' magnitudes.
RectProjection rect_projection_of(const Projector& projector, float tolerance) noexcept;

} // namespace frusta::detail
