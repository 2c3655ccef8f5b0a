// The steps of reference_box.hpp, with one box in each lane.
//
// A lane that may have met a NaN is unbounded, so min and max need not agree on NaN.
#pragma once

#include "kernels/common/simd.hpp"
#include "kernels/rects/table.hpp"

namespace frusta::detail::FRUSTA_ISA::rects {

/// The matrices of a RectProjection, which may differ from lane to lane.
struct LaneMatrices {
    Floats rows[4][4];
    Floats doubts[4][4];
};

/// The two ends of each axis.
struct LaneBox {
    Floats ends[2][3];
};

template <class Math>
FRUSTA_INLINE Floats times(const Floats* row, const Floats* p) {
    return Math::mul_add(row[2], p[2],
                         Math::mul_add(row[1], p[1], Math::mul_add(row[0], p[0], row[3])));
}

/// One clip coordinate.
struct Blurred {
    Floats value;
    Floats doubt;

    FRUSTA_INLINE Floats least() const { return value - doubt; }
    FRUSTA_INLINE Floats most() const { return value + doubt; }
};

/// With corners in an unrolled loop, the compiler shares their partial sums.
template <class Math>
FRUSTA_INLINE Blurred blurred(const LaneMatrices& m, std::size_t row, const Floats* p) {
    Floats magnitudes[] = {xsimd::abs(p[0]), xsimd::abs(p[1]), xsimd::abs(p[2])};
    return {times<Math>(m.rows[row], p), times<Math>(m.doubts[row], magnitudes)};
}

template <class Math>
FRUSTA_INLINE Blurred at_corner(const LaneMatrices& m, std::size_t row, const LaneBox& box,
                                std::size_t corner) {
    Floats p[] = {box.ends[corner & 1][0], box.ends[corner >> 1 & 1][1], box.ends[corner >> 2][2]};
    return blurred<Math>(m, row, p);
}

FRUSTA_INLINE Mask every_lane() {
    return Floats(0.0f) == Floats(0.0f);
}

FRUSTA_INLINE Ints flag_where(Mask lanes, int value) {
    return select_ints(lanes, Ints(value), Ints(0));
}

/// The divide of a point that only some lanes count. In the others it gives the values that an
/// Extent starts from, which costs less than a select for each.
struct Divider {
    Floats inv_w;
    Floats bias;

    FRUSTA_INLINE static Divider of(const Blurred& w, Mask counts) {
        Floats inverse = Isa::divide(Floats(1.0f), xsimd::max(w.value, w.doubt));
        return {xsimd::select(counts, inverse, Floats(0.0f)),
                xsimd::select(counts, Floats(0.0f), Floats(1.0f))};
    }

    template <class Math>
    FRUSTA_INLINE void widen(Floats& low, Floats& high, const Blurred& coordinate) const {
        low = xsimd::min(low, Math::mul_add(coordinate.least(), inv_w, bias));
        high = xsimd::max(high, Math::mul_add(coordinate.most(), inv_w, -bias));
    }
};

struct Extent {
    Floats low[2] = {Floats(1.0f), Floats(1.0f)};
    Floats high[2] = {Floats(-1.0f), Floats(-1.0f)};
    Floats nearest;
    Mask unbounded;
    Ints flags;
    Floats least_w;
};

/// What the rows of z and w say about the corners.
struct Corners {
    Floats w[8];
    Divider dividers[8];
    Mask too_near[8];
    Mask some_too_near;
};

/// Sets `nearest`, `least_w`, `unbounded`, and the flags that do not depend on x and y.
template <class Math, bool reversed>
FRUSTA_KERNEL Corners include_depths(Extent& extent, const LaneMatrices& m, const LaneBox& box) {
    Corners corners;
    Mask below_zero = every_lane();
    Mask above_one = every_lane();
    Mask at_eye = ~every_lane();
    Mask some_too_near = at_eye;
    Floats least_w(clip_limit);
    Floats most_w(0.0f);
    Floats nearest(reversed ? 0.0f : 1.0f);
    FRUSTA_UNROLL
    for (std::size_t corner = 0; corner < 8; ++corner) {
        Blurred z = at_corner<Math>(m, 2, box, corner);
        Blurred w = at_corner<Math>(m, 3, box, corner);
        Mask below = z.most() < Floats(0.0f);
        Mask above = w.most() < z.least();
        Mask too_near = reversed ? above : below;
        below_zero = below_zero & below;
        above_one = above_one & above;
        some_too_near = some_too_near | too_near;
        at_eye = at_eye | (~too_near & (w.least() < w.doubt));
        least_w = xsimd::select(too_near, least_w, xsimd::min(least_w, w.least()));
        most_w = xsimd::max(most_w, w.most());
        Divider divider = Divider::of(w, ~too_near);
        // In every lane: a corner that is too near puts the depth at the near plane in any case.
        Floats share = w.doubt * divider.inv_w;
        Floats depth = (reversed ? z.most() : z.least()) * divider.inv_w;
        if constexpr (!reversed) {
            depth = xsimd::min(xsimd::max(depth, Floats(-1.0f)), Floats(2.0f));
        }
        nearest = reversed ? xsimd::max(nearest, Math::mul_add(depth, share + share, depth))
                           : xsimd::min(nearest, Math::mul_add(depth, -share, depth));
        corners.w[corner] = w.value;
        corners.dividers[corner] = divider;
        corners.too_near[corner] = too_near;
    }
    corners.some_too_near = some_too_near;
    extent.nearest = nearest;
    extent.least_w = least_w;
    extent.unbounded = at_eye;
    extent.flags = flag_where(below_zero, reversed ? flag::too_far : flag::too_near) |
                   flag_where(above_one, reversed ? flag::too_near : flag::too_far) |
                   flag_where(most_w < Floats(smallest_w), flag::behind);
    return corners;
}

template <class Math>
FRUSTA_KERNEL void include_sides(Extent& extent, const Corners& corners, const LaneMatrices& m,
                                 const LaneBox& box, std::size_t axis) {
    Mask before = every_lane();
    Mask after = every_lane();
    Floats low(1.0f);
    Floats high(-1.0f);
    FRUSTA_UNROLL
    for (std::size_t corner = 0; corner < 8; ++corner) {
        Blurred coordinate = at_corner<Math>(m, axis, box, corner);
        before = before & (coordinate.most() < -corners.w[corner]);
        after = after & (corners.w[corner] < coordinate.least());
        corners.dividers[corner].widen<Math>(low, high, coordinate);
    }
    extent.low[axis] = low;
    extent.high[axis] = high;
    extent.flags = extent.flags | flag_where(before, axis == 0 ? flag::left : flag::bottom) |
                   flag_where(after, axis == 0 ? flag::right : flag::top);
}

template <class Math>
FRUSTA_INLINE Mask is_in_range(const LaneMatrices& m, const LaneBox& box) {
    auto reach_on = [&](std::size_t axis) {
        auto half = [&](std::size_t end) { return Floats(0.5f) * xsimd::abs(box.ends[end][axis]); };
        return (half(0) + half(1)) + Floats(1.0f);
    };
    Floats reach[] = {reach_on(0), reach_on(1), reach_on(2)};
    auto doubt = [&](std::size_t row) { return times<Math>(m.doubts[row], reach); };
    return doubt(0) + doubt(1) + doubt(2) < Floats(RectProjection::largest_doubt);
}

template <class Math>
FRUSTA_KERNEL void include_near_cuts(Extent& extent, const LaneMatrices& m, bool reversed,
                                     const LaneBox& box, const Mask* too_near) {
    Floats plane[4];
    Floats doubt[4];
    for (std::size_t i = 0; i < 4; ++i) {
        plane[i] = reversed ? m.rows[3][i] - m.rows[2][i] : m.rows[2][i];
        doubt[i] = reversed ? m.doubts[3][i] + m.doubts[2][i] : m.doubts[2][i];
    }
    auto differ = [](Mask a, Mask b) { return (a | b) & ~(a & b); };

    FRUSTA_KEEP_ROLLED
    for (std::size_t edge = 0; edge < 12; ++edge) {
        static constexpr std::size_t low_corners[] = {0, 2, 4, 6, 0, 1, 4, 5, 0, 1, 2, 3};
        const std::size_t axis = edge / 4;
        const std::size_t corner = low_corners[edge];
        Mask crosses = differ(too_near[corner], too_near[corner | std::size_t{1} << axis]);
        if (Isa::bits(crosses) == 0) {
            continue;
        }
        Floats cut[] = {box.ends[corner & 1][0], box.ends[corner >> 1 & 1][1],
                        box.ends[corner >> 2][2]};
        cut[axis] = Floats(0.0f);
        Floats magnitudes[] = {xsimd::abs(cut[0]), xsimd::abs(cut[1]), xsimd::abs(cut[2])};
        Floats at_zero = times<Math>(plane, cut) + times<Math>(doubt, magnitudes);
        Mask root_is_positive = differ(at_zero < Floats(0.0f), plane[axis] < Floats(0.0f));
        Floats slope = plane[axis] + xsimd::select(root_is_positive, doubt[axis], -doubt[axis]);
        Mask steep = doubt[axis] + doubt[axis] < xsimd::abs(plane[axis]);
        Floats root = Isa::divide(-at_zero, xsimd::select(steep, slope, Floats(1.0f)));

        Floats begin = box.ends[0][axis];
        Floats end = box.ends[1][axis];
        Floats on_edge =
            xsimd::min(xsimd::max(root, xsimd::min(begin, end)), xsimd::max(begin, end));
        cut[axis] = xsimd::select(steep, on_edge, xsimd::select(too_near[corner], begin, end));

        Blurred w = blurred<Math>(m, 3, cut);
        extent.unbounded = extent.unbounded | (crosses & (w.least() < w.doubt));
        extent.least_w =
            xsimd::select(crosses, xsimd::min(extent.least_w, w.least()), extent.least_w);
        Divider divider = Divider::of(w, crosses);
        divider.widen<Math>(extent.low[0], extent.high[0], blurred<Math>(m, 0, cut));
        divider.widen<Math>(extent.low[1], extent.high[1], blurred<Math>(m, 1, cut));
    }
}

template <class Math>
FRUSTA_INLINE Extent extent_of_box(const LaneMatrices& m, bool reversed, const LaneBox& box) {
    Extent extent;
    Corners corners = reversed ? include_depths<Math, true>(extent, m, box)
                               : include_depths<Math, false>(extent, m, box);
    include_sides<Math>(extent, corners, m, box, 0);
    include_sides<Math>(extent, corners, m, box, 1);

    Mask valid = is_in_range<Math>(m, box);
    extent.flags = select_ints(valid, extent.flags, Ints(0));
    extent.unbounded = extent.unbounded | ~valid;
    if (Isa::bits(corners.some_too_near & as_mask(extent.flags == Ints(0))) != 0) {
        include_near_cuts<Math>(extent, m, reversed, box, corners.too_near);
    }
    extent.nearest = xsimd::select(corners.some_too_near | extent.unbounded,
                                   Floats(reversed ? 1.0f : 0.0f), extent.nearest);
    extent.least_w = xsimd::select(extent.unbounded, Floats(0.0f), extent.least_w);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        extent.low[axis] = xsimd::select(extent.unbounded, Floats(-1.0f), extent.low[axis]);
        extent.high[axis] = xsimd::select(extent.unbounded, Floats(1.0f), extent.high[axis]);
    }
    return extent;
}

} // namespace frusta::detail::FRUSTA_ISA::rects
