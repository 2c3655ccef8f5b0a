// What one box spans of the view. table.hpp says why that is conservative.
#pragma once

#include "kernels/common/reference.hpp"
#include "kernels/rects/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace frusta::detail::reference::rects {

using Point = std::array<float, 3>;

inline Point magnitudes(const Point& p) {
    return {std::abs(p[0]), std::abs(p[1]), std::abs(p[2])};
}

inline Point corner_of(const Point& low, const Point& high, std::size_t corner) {
    const auto end = [&](std::size_t axis) {
        return (corner >> axis & 1) != 0 ? high[axis] : low[axis];
    };
    return {end(0), end(1), end(2)};
}

template <class Math>
float times(const float* row, const Point& p) {
    return Math::mul_add(row[2], p[2],
                         Math::mul_add(row[1], p[1], Math::mul_add(row[0], p[0], row[3])));
}

/// A point in clip space, and the least and the most that each coordinate may really be.
struct Blurred {
    float w;
    float w_doubt;
    float least[4];
    float most[4];
};

template <class Math>
Blurred blurred(const RectProjection& projection, const Point& p) {
    Blurred clip = {times<Math>(projection.rows[3], p),
                    times<Math>(projection.doubts[3], magnitudes(p)),
                    {},
                    {}};
    for (std::size_t row = 0; row < 4; ++row) {
        const float value = times<Math>(projection.rows[row], p);
        const float doubt = times<Math>(projection.doubts[row], magnitudes(p));
        clip.least[row] = value - doubt;
        clip.most[row] = value + doubt;
    }
    return clip;
}

inline std::uint8_t certain_flags(const Blurred& clip, bool reversed) {
    int flags = 0;
    flags |= clip.most[0] < -clip.w ? flag::left : 0;
    flags |= clip.least[0] > clip.w ? flag::right : 0;
    flags |= clip.most[1] < -clip.w ? flag::bottom : 0;
    flags |= clip.least[1] > clip.w ? flag::top : 0;
    flags |= clip.most[2] < 0 ? (reversed ? flag::too_far : flag::too_near) : 0;
    flags |= clip.least[2] > clip.most[3] ? (reversed ? flag::too_near : flag::too_far) : 0;
    flags |= clip.most[3] < smallest_w ? flag::behind : 0;
    return static_cast<std::uint8_t>(flags);
}

/// What a set of points spans after the divide, and the flags that they all certainly have.
struct Extent {
    float low[3] = {1, 1, 1};
    float high[3] = {-1, -1, 0};
    std::uint8_t flags = 0;
    float least_w = clip_limit;

    void include(std::size_t axis, float least, float most) {
        low[axis] = std::min(low[axis], least);
        high[axis] = std::max(high[axis], most);
    }

    void include_everything() {
        include(0, -1, 1);
        include(1, -1, 1);
        include(2, 0, 1);
        least_w = 0;
    }

    template <class Math>
    void include(const Blurred& clip) {
        if (clip.least[3] < clip.w_doubt) { // At the eye, or as good as.
            include_everything();
            return;
        }
        least_w = std::min(least_w, clip.least[3]);
        const float inv_w = 1 / clip.w;
        include(0, clip.least[0] * inv_w, clip.most[0] * inv_w);
        include(1, clip.least[1] * inv_w, clip.most[1] * inv_w);
        // The doubt of w is at most half of w. So dividing by its ends changes a depth by at most
        // that share downward, and twice that upward. The clamps keep infinities out.
        const float share = clip.w_doubt * inv_w;
        const float least = std::clamp(clip.least[2] * inv_w, -1.0f, 2.0f);
        const float most = std::clamp(clip.most[2] * inv_w, -1.0f, 2.0f);
        include(2, Math::mul_add(least, -share, least), Math::mul_add(most, share + share, most));
    }
};

/// Where the edge along `axis`, from the corner `beyond` to the corner `too_near`, becomes
/// certainly too near. It is solved for, not interpolated: the ends of a long edge would cancel.
template <class Math>
Point near_cut(const RectProjection& projection, const Point& beyond, const Point& too_near,
               std::size_t axis) {
    const bool reversed = projection.reversed_depth;
    const auto& rows = projection.rows;
    const auto& doubts = projection.doubts;
    float plane[4];
    float doubt[4];
    for (std::size_t i = 0; i < 4; ++i) {
        plane[i] = reversed ? rows[3][i] - rows[2][i] : rows[2][i];
        doubt[i] = reversed ? doubts[3][i] + doubts[2][i] : doubts[2][i];
    }
    if (std::abs(plane[axis]) <= 2 * doubt[axis]) {
        return too_near; // The edge may be parallel to the plane.
    }
    Point cut = beyond;
    cut[axis] = 0;
    const float at_zero = times<Math>(plane, cut) + times<Math>(doubt, magnitudes(cut));
    const bool root_is_positive = (at_zero < 0) != (plane[axis] < 0);
    const float slope = plane[axis] + (root_is_positive ? doubt[axis] : -doubt[axis]);
    const auto [low, high] = std::minmax(beyond[axis], too_near[axis]);
    cut[axis] = std::clamp(-at_zero / slope, low, high);
    return cut;
}

/// Whether the box is finite, and too small for any clip coordinate to overflow.
template <class Math>
bool is_in_range(const RectProjection& projection, const Point& low, const Point& high) {
    Point reach;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        reach[axis] = (0.5f * std::abs(low[axis]) + 0.5f * std::abs(high[axis])) + 1;
    }
    const auto doubt = [&](std::size_t row) { return times<Math>(projection.doubts[row], reach); };
    return doubt(0) + doubt(1) + doubt(2) < RectProjection::largest_doubt;
}

template <class Math>
Extent extent_of_box(const RectProjection& projection, const Point& low, const Point& high) {
    Extent extent;
    if (!is_in_range<Math>(projection, low, high)) {
        extent.include_everything();
        return extent;
    }
    Point corners[8];
    bool too_near[8];
    extent.flags = 0xFF;
    for (std::size_t corner = 0; corner < 8; ++corner) {
        corners[corner] = corner_of(low, high, corner);
        const Blurred clip = blurred<Math>(projection, corners[corner]);
        const std::uint8_t flags = certain_flags(clip, projection.reversed_depth);
        extent.flags &= flags;
        too_near[corner] = (flags & flag::too_near) != 0;
        if (!too_near[corner]) {
            extent.include<Math>(clip);
        }
    }
    for (std::size_t corner = 0; corner < 8; ++corner) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t other = corner ^ std::size_t{1} << axis;
            if (!too_near[corner] && too_near[other]) {
                const Point cut = near_cut<Math>(projection, corners[corner], corners[other], axis);
                extent.include<Math>(blurred<Math>(projection, cut));
                extent.include(2, 0, 1);
            }
        }
    }
    return extent;
}

} // namespace frusta::detail::reference::rects
