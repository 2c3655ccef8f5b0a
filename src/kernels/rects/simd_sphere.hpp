// The steps of reference_sphere.hpp, with one sphere in each lane.
#pragma once

#include "kernels/rects/simd_box.hpp"

namespace frusta::detail::FRUSTA_ISA::rects {

FRUSTA_INLINE Floats dot(const Quad& a, const Quad& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FRUSTA_INLINE Quad scaled(const Floats* row, Floats factor) {
    return {row[0] * factor, row[1] * factor, row[2] * factor, factor};
}

/// 1 / `value` in `lanes`. The others get 0, so that what follows raises nothing there.
FRUSTA_INLINE Floats inverse_in(Mask lanes, Floats value) {
    return Isa::divide(xsimd::select(lanes, Floats(1.0f), Floats(0.0f)),
                       xsimd::select(lanes, value, Floats(1.0f)));
}

FRUSTA_INLINE Floats tangent(Floats top, const Floats* top_row, Floats inverse,
                             const Floats* bottom_row, Floats radius, float sign) {
    Floats center = top * inverse;
    Quad b = scaled(bottom_row, radius * inverse);
    Quad a = scaled(top_row, radius * inverse);
    a = {a.x - center * b.x, a.y - center * b.y, a.z - center * b.z, a.w};
    Floats along = dot(a, b);
    Floats leading = Floats(1.0f) - dot(b, b);
    Floats root = Isa::sqrt(along * along + leading * dot(a, a) + Floats(least_tangent_square));
    return center + Isa::divide(Floats(sign) * root - along, leading) * Floats(tangent_growth);
}

template <class Math>
FRUSTA_KERNEL Extent extent_of_sphere(const LaneMatrices& m, bool reversed, const Floats* center,
                                      Floats radius) {
    LaneBox box;
    Floats reach[3];
    FRUSTA_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Floats half = radius + Floats(sphere_box_margin) * (xsimd::abs(center[axis]) + radius);
        box.ends[0][axis] = center[axis] - half;
        box.ends[1][axis] = center[axis] + half;
        reach[axis] = xsimd::abs(center[axis]) + half;
    }
    Extent extent = extent_of_box<Math>(m, reversed, box);

    auto at_center = [&](std::size_t row) {
        return Blurred{times<Math>(m.rows[row], center), times<Math>(m.doubts[row], reach)};
    };
    Blurred w = at_center(3);
    Mask ahead = is_in_range<Math>(m, box) & (w.doubt <= w.least());
    Quad spread = scaled(m.rows[3], radius * inverse_in(ahead, w.least()));
    ahead = ahead & (dot(spread, spread) < Floats(widest_tangent_sphere * widest_tangent_sphere));

    auto raise = [&](Floats& end, Floats to) { end = xsimd::select(ahead & (end < to), to, end); };
    auto lower = [&](Floats& end, Floats to) { end = xsimd::select(ahead & (to < end), to, end); };
    auto set_flag = [&](Mask lanes, int value) {
        extent.flags = extent.flags | flag_where(ahead & lanes, value);
    };

    Floats share = Isa::sqrt(dot(spread, spread)) * Floats(tangent_growth);
    raise(extent.least_w, w.least() * (Floats(1.0f) - share));

    Floats inv_w = inverse_in(ahead, w.value);
    FRUSTA_KEEP_ROLLED
    for (std::size_t axis = 0; axis < 2; ++axis) {
        Blurred side = at_center(axis);
        Floats least = tangent(side.least(), m.rows[axis], inv_w, m.rows[3], radius, -1);
        Floats most = tangent(side.most(), m.rows[axis], inv_w, m.rows[3], radius, 1);
        set_flag(most < Floats(-1.0f), axis == 0 ? flag::left : flag::bottom);
        set_flag(Floats(1.0f) < least, axis == 0 ? flag::right : flag::top);
        raise(extent.low[axis], least);
        lower(extent.high[axis], most);
        raise(extent.high[axis], extent.low[axis]);
    }

    Blurred z = at_center(2);
    Floats least =
        tangent(z.least(), m.rows[2], inverse_in(ahead, w.most()), m.rows[3], radius, -1);
    Floats most = tangent(z.most(), m.rows[2], inverse_in(ahead, w.least()), m.rows[3], radius, 1);
    set_flag(most < Floats(0.0f), reversed ? flag::too_far : flag::too_near);
    set_flag(Floats(1.0f) < least, reversed ? flag::too_near : flag::too_far);
    if (reversed) {
        lower(extent.nearest, most);
    } else {
        raise(extent.nearest, least);
    }
    return extent;
}

} // namespace frusta::detail::FRUSTA_ISA::rects
