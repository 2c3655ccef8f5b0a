// The life of one vertex. This is the definition of frusta's results: every SIMD kernel does the
// same operations in the same order.
#pragma once

#include "kernels/common/reference.hpp"

#include <cmath>

namespace frusta::detail::reference {

struct Clip {
    float x, y, z, w;
};

struct Screen {
    float x, y, depth, inv_w;
};

template <class Math>
Clip to_clip(const Projection& projection, float x, float y, float z) {
    const auto& rows = projection.rows;
    const auto times = [&](const float* row) {
        return Math::mul_add(row[2], z, Math::mul_add(row[1], y, Math::mul_add(row[0], x, row[3])));
    };
    switch (projection.shape) {
    case Shape::parallel:
        return {times(rows[0]), times(rows[1]), times(rows[2]), 1};
    case Shape::perspective: {
        const float ahead =
            Math::mul_add(rows[3][2], z, Math::mul_add(rows[3][1], y, rows[3][0] * x));
        return {times(rows[0]), times(rows[1]),
                Math::mul_add(projection.z_per_w, ahead, rows[2][3]), ahead + rows[3][3]};
    }
    case Shape::general:
        break;
    }
    return {times(rows[0]), times(rows[1]), times(rows[2]), times(rows[3])};
}

template <class Math>
Clip clip_at(const Projection& projection, const Arrays& in, std::size_t i) {
    return in.w != nullptr ? Clip{in.x[i], in.y[i], in.z[i], in.w[i]}
                           : to_clip<Math>(projection, in.x[i], in.y[i], in.z[i]);
}

inline void write_clip(const OutputArrays& out, std::size_t i, const Clip& clip) {
    out.x[i] = clip.x;
    out.y[i] = clip.y;
    out.z[i] = clip.z;
    if (out.w != nullptr) {
        out.w[i] = clip.w;
    }
}

/// From -1..1, or 0..1 for depth, to the viewport.
template <class Math>
float to_window(const Projection& projection, std::size_t axis, float normalized) {
    return Math::mul_add(normalized, projection.scale[axis], projection.offset[axis]);
}

template <class Math>
Screen to_screen(const Projection& projection, const Clip& clip) {
    const float inv_w = 1 / clip.w;
    const float depth = clip.z * inv_w;
    return {to_window<Math>(projection, 0, clip.x * inv_w),
            to_window<Math>(projection, 1, clip.y * inv_w),
            projection.shape == Shape::general ? to_window<Math>(projection, 2, depth) : depth,
            inv_w};
}

inline std::uint8_t flags_of(const Projection& projection, const Clip& clip,
                             SideLimits sides = {1, 1}) {
    const float magnitude =
        (std::abs(clip.x) + std::abs(clip.y)) + (std::abs(clip.z) + std::abs(clip.w));
    if (!(magnitude < clip_limit)) {
        return flag::invalid;
    }
    const bool reversed = projection.reversed_depth;
    int flags = 0;
    flags |= clip.x < -(sides.x * clip.w) ? flag::left : 0;
    flags |= clip.x > sides.x * clip.w ? flag::right : 0;
    flags |= clip.y < -(sides.y * clip.w) ? flag::bottom : 0;
    flags |= clip.y > sides.y * clip.w ? flag::top : 0;
    flags |= clip.z < 0 ? (reversed ? flag::too_far : flag::too_near) : 0;
    flags |= clip.z > clip.w ? (reversed ? flag::too_near : flag::too_far) : 0;
    flags |= clip.w < smallest_w ? flag::behind : 0;
    return static_cast<std::uint8_t>(flags);
}

template <class Math, class ClipAt>
Summary project_all(const Projection& projection, ClipAt clip_of, std::size_t count,
                    const ScreenArrays& out) {
    Summary summary;
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_of(i);
        const Screen screen = to_screen<Math>(projection, clip);
        out.x[i] = screen.x;
        out.y[i] = screen.y;
        out.depth[i] = screen.depth;
        if (out.inv_w != nullptr) {
            out.inv_w[i] = screen.inv_w;
        }
        if (out.flags != nullptr) {
            out.flags[i] = flags_of(projection, clip);
            summary = merge(summary, {out.flags[i], out.flags[i]});
        }
    }
    return out.flags != nullptr ? summary : Summary::unknown();
}

} // namespace frusta::detail::reference
