// Reference screen rectangles of boxes.
#include "kernels/common/reference_vertex.hpp"
#include "kernels/rects/table.hpp"

#include <algorithm>
#include <array>

namespace frusta::detail::reference {
namespace {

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

float beyond_near(const Projection& projection, float z, float w) {
    return projection.reversed_depth ? w - z : z;
}

using Point = std::array<float, 3>;

/// Where the edge from `start` along `axis` to `end` meets the near plane. It is solved for, not
/// interpolated: the ends of a long edge would cancel.
template <class Math>
Clip near_cut(const Projection& projection, Point start, std::size_t axis, float end) {
    const float begin = start[axis];
    const auto clip_with = [&](float coordinate) {
        start[axis] = coordinate;
        return to_clip<Math>(projection, start[0], start[1], start[2]);
    };
    const Clip at_zero = clip_with(0);
    const float slope = beyond_near(projection, projection.rows[2][axis], projection.rows[3][axis]);
    const float root = beyond_near(projection, at_zero.z, at_zero.w) / -slope;
    const float from_begin = begin < root ? root : begin;
    return clip_with(from_begin < end ? from_begin : end);
}

/// The corners beyond the near plane, and the points where the edges cross it.
template <class Math>
Extent extent_of(const Projection& projection, const Point (&points)[8], const Clip (&corners)[8]) {
    const bool reversed = projection.reversed_depth;
    const auto is_beyond = [&](std::size_t corner) {
        return beyond_near(projection, corners[corner].z, corners[corner].w) >= 0;
    };
    Extent extent;
    for (std::size_t corner = 0; corner < 8; ++corner) {
        if (is_beyond(corner)) {
            extent.include(corners[corner], false, reversed);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t other = corner | std::size_t{1} << axis;
            if (is_beyond(corner) != is_beyond(other)) {
                extent.include(
                    near_cut<Math>(projection, points[corner], axis, points[other][axis]), true,
                    reversed);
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
        Point points[8];
        Clip corners[8];
        Summary summary;
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const auto end = [&](std::size_t bit) {
                return (corner & bit) != 0 ? in.high : in.low;
            };
            const Point& p = points[corner] = {end(1).x[i], end(2).y[i], end(4).z[i]};
            corners[corner] = to_clip<Math>(projection, p[0], p[1], p[2]);
            const std::uint8_t flags = flags_of(projection, corners[corner]);
            summary = merge(summary, {flags, flags});
        }

        Extent extent;
        if ((summary.any & flag::invalid) != 0) {
            summary.all = 0;
            extent.include_everything();
        } else {
            extent = extent_of<Math>(projection, points, corners);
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

template <class Math>
constexpr RectKernels table = {
    .project_boxes = project_boxes<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(RectKernels)
