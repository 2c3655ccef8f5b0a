// Reference screen rectangles of boxes.
#pragma once

#include "kernels/reference/vertex.hpp"

#include <algorithm>

namespace frusta::kernels::reference {

/// The part of the view volume that a set of points spans, after the divide.
struct Extent {
    float low[3] = {1, 1, 1};
    float high[3] = {-1, -1, 0};

    void include(float x, float y, float depth) {
        const float point[] = {std::clamp(x, -1.0f, 1.0f), std::clamp(y, -1.0f, 1.0f),
                               std::clamp(depth, 0.0f, 1.0f)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }

    void include_everything() {
        include(-1, -1, 0);
        include(1, 1, 1);
    }

    void include(const Clip& clip, bool on_near_plane, bool reversed) {
        if (!(clip.w >= smallest_w)) {
            include_everything();
            return;
        }
        const float inv_w = 1 / clip.w;
        const float near_depth = reversed ? 1 : 0;
        include(clip.x * inv_w, clip.y * inv_w, on_near_plane ? near_depth : clip.z * inv_w);
    }
};

/// The corners beyond the near plane, and the points where the edges cross it.
template <class Math>
Extent extent_of(const Clip (&corners)[8], bool reversed) {
    const auto beyond_near = [&](const Clip& clip) { return reversed ? clip.w - clip.z : clip.z; };
    Extent extent;
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const Clip& a = corners[corner];
        if (beyond_near(a) >= 0) {
            extent.include(a, false, reversed);
        }
        for (std::size_t axis_bit = 1; axis_bit < 8; axis_bit *= 2) {
            const Clip& b = corners[corner | axis_bit];
            if ((beyond_near(a) >= 0) != (beyond_near(b) >= 0)) {
                const float t = beyond_near(a) / (beyond_near(a) - beyond_near(b));
                const Clip cut = {Math::mul_add(t, b.x - a.x, a.x),
                                  Math::mul_add(t, b.y - a.y, a.y), 0,
                                  Math::mul_add(t, b.w - a.w, a.w)};
                extent.include(cut, true, reversed);
            }
        }
    }
    return extent;
}

template <class Math>
void project_boxes(const Projection& projection, const BoundsArrays& in, std::size_t count,
                   const RectArrays& out) {
    const bool reversed = projection.reversed_depth;
    for (std::size_t i = 0; i < count; ++i) {
        Clip corners[8];
        Summary summary;
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const auto end = [&](std::size_t bit) {
                return (corner & bit) != 0 ? in.high : in.low;
            };
            corners[corner] = to_clip<Math>(projection, end(1).x[i], end(2).y[i], end(4).z[i]);
            const std::uint8_t flags = flags_of(projection, corners[corner]);
            summary = merge(summary, {flags, flags});
        }

        Extent extent;
        if ((summary.any & flag::invalid) != 0) {
            summary.all = 0;
            extent.include_everything();
        } else {
            extent = extent_of<Math>(corners, reversed);
        }

        const auto mapped = [&](std::size_t axis, bool high) {
            const float end = high ? extent.high[axis] : extent.low[axis];
            return summary.all != 0 ? 0 : to_window<Math>(projection, axis, end);
        };
        const bool flipped = projection.scale[1] < 0;
        out.min_x[i] = mapped(0, false);
        out.max_x[i] = mapped(0, true);
        out.min_y[i] = mapped(1, flipped);
        out.max_y[i] = mapped(1, !flipped);
        out.nearest_depth[i] = mapped(2, reversed);
        out.flags[i] = summary.all;
    }
}

} // namespace frusta::kernels::reference
