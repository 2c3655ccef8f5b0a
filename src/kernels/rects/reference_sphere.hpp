// What one sphere spans of the view. table.hpp says why that is conservative.
#pragma once

#include "kernels/rects/reference_box.hpp"

namespace frusta::detail::reference::rects {

inline float dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Point scaled(const float* row, float factor) {
    return {row[0] * factor, row[1] * factor, row[2] * factor};
}

/// The largest of `(top + dot(top_row, p)) / (bottom + dot(bottom_row, p))` within `radius` of
/// p = 0, or with a `sign` of -1 the least. It is the t at which the plane of the points with
/// quotient t touches the sphere: a quadratic equation, here solved for t minus the centre's own.
inline float tangent(float top, const float* top_row, float bottom, const float* bottom_row,
                     float radius, float sign) {
    const float inverse = 1 / bottom;
    const float center = top * inverse;
    const Point b = scaled(bottom_row, radius * inverse);
    Point a = scaled(top_row, radius * inverse);
    for (std::size_t i = 0; i < 3; ++i) {
        a[i] = a[i] - center * b[i];
    }
    const float along = dot(a, b);
    const float leading = 1 - dot(b, b);
    const float root = std::sqrt(along * along + leading * dot(a, a) + least_tangent_square);
    return center + (sign * root - along) / leading * tangent_growth;
}

template <class Math>
Extent extent_of_sphere(const RectProjection& projection, const Point& center, float radius) {
    Point low;
    Point high;
    Point reach;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float half = radius + sphere_box_margin * (std::abs(center[axis]) + radius);
        low[axis] = center[axis] - half;
        high[axis] = center[axis] + half;
        reach[axis] = std::abs(center[axis]) + half;
    }
    Extent extent = extent_of_box<Math>(projection, low, high);

    const float* w_row = projection.rows[3];
    const float w = times<Math>(w_row, center);
    const float w_doubt = times<Math>(projection.doubts[3], reach);
    if (!is_in_range<Math>(projection, low, high) || w - w_doubt < w_doubt) {
        return extent;
    }
    const Point spread = scaled(w_row, radius * (1 / (w - w_doubt)));
    if (!(dot(spread, spread) < widest_tangent_sphere * widest_tangent_sphere)) {
        return extent;
    }

    const float least_w = (w - w_doubt) * (1 - std::sqrt(dot(spread, spread)) * tangent_growth);
    extent.least_w = std::max(extent.least_w, least_w);

    const bool reversed = projection.reversed_depth;
    const std::uint8_t flags[3][2] = {
        {flag::left, flag::right},
        {flag::bottom, flag::top},
        {reversed ? flag::too_far : flag::too_near, reversed ? flag::too_near : flag::too_far}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float* row = projection.rows[axis];
        const float value = times<Math>(row, center);
        const float doubt = times<Math>(projection.doubts[axis], reach);
        const float blur = axis == 2 ? w_doubt : 0; // The doubts of x and y include it.
        const float least = tangent(value - doubt, row, w + blur, w_row, radius, -1);
        const float most = tangent(value + doubt, row, w - blur, w_row, radius, 1);
        if (most < (axis == 2 ? 0.0f : -1.0f)) {
            extent.flags |= flags[axis][0];
        }
        if (least > 1) {
            extent.flags |= flags[axis][1];
        }
        // A tangent that has overflowed to NaN changes nothing.
        extent.low[axis] = least > extent.low[axis] ? least : extent.low[axis];
        extent.high[axis] = most < extent.high[axis] ? most : extent.high[axis];
        if (axis != 2) {
            extent.high[axis] = std::max(extent.high[axis], extent.low[axis]);
        }
    }
    return extent;
}

} // namespace frusta::detail::reference::rects
