// The steps of reference_small_box.hpp, with one box in each lane.
//
// A lane that may have met a NaN is not small, so min and max need not agree on NaN.
#pragma once

#include "kernels/rects/simd_box.hpp"

namespace frusta::detail::FRUSTA_ISA::rects {

struct Span {
    Floats least, most;

    template <class ValueAt>
    FRUSTA_INLINE static Span of_corners(ValueAt value_at) {
        const auto join = [](const Span& a, const Span& b) {
            return Span{xsimd::min(a.least, b.least), xsimd::max(a.most, b.most)};
        };
        const auto edge = [&](std::size_t corner) {
            Floats low = value_at(corner);
            Floats high = value_at(corner + 4);
            return join({low, low}, {high, high});
        };
        Span half = join(edge(0), edge(2));
        return join(half, join(edge(1), edge(3)));
    }
};

/// Returns which lanes are small. In the others, `extent` means nothing.
template <class Math>
FRUSTA_INLINE Mask find_if_small(Extent& extent, const LaneMatrices& m, bool reversed,
                                 const LaneBox& box) {
    using xsimd::abs;
    Floats largest[3];
    Floats excess(0.0f);
    Floats per_unit(0.0f);
    FRUSTA_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        largest[axis] = xsimd::max(abs(box.ends[0][axis]), abs(box.ends[1][axis]));
        Floats along = m.doubts[0][axis] + m.doubts[1][axis] + m.doubts[2][axis];
        excess = Math::mul_add(along, abs(box.ends[1][axis] - box.ends[0][axis]), excess);
        per_unit = per_unit + along;
    }
    const auto doubt = [&](std::size_t row) { return times<Math>(m.doubts[row], largest); };
    const auto value = [&](std::size_t row, std::size_t corner) {
        return at_corner<Math>(m, row, box, corner).value;
    };
    Floats all_doubts = doubt(0) + doubt(1) + doubt(2);
    const auto inverse_of = [&](Floats size) {
        return Isa::divide(Floats(1.0f), xsimd::max(size, all_doubts));
    };

    Floats inverses[8];
    Span w = Span::of_corners([&](std::size_t corner) {
        inverses[corner] = inverse_of(abs(value(3, corner)));
        return value(3, corner);
    });
    Floats distance = xsimd::max(w.least, -w.most);
    Floats inverse = inverse_of(distance);
    const auto span_of = [&](std::size_t row) {
        Span span = Span::of_corners(
            [&](std::size_t corner) { return value(row, corner) * inverses[corner]; });
        return Span{span.least - doubt(row) * inverse, span.most + doubt(row) * inverse};
    };
    Span x = span_of(0);
    Span y = span_of(1);
    Span z = span_of(2);

    Mask ahead = Floats(0.0f) < w.least;
    Floats sign = xsimd::select(ahead, Floats(1.0f), Floats(-1.0f));
    Floats share = doubt(3) * inverse;
    Ints flags = flag_where(~ahead, flag::behind) | flag_where(x.most < -sign, flag::left) |
                 flag_where(sign < x.least, flag::right) |
                 flag_where(y.most < -sign, flag::bottom) | flag_where(sign < y.least, flag::top) |
                 flag_where(z.most < Floats(0.0f), reversed ? flag::too_far : flag::too_near) |
                 flag_where(sign + share < z.least, reversed ? flag::too_near : flag::too_far);
    Mask may_be_cut =
        as_mask(flags == Ints(0)) & (reversed ? Floats(1.0f) < z.most : z.least < Floats(0.0f));
    Mask is_small = (all_doubts + per_unit < Floats(RectProjection::largest_doubt)) &
                    (Floats(4.0f) * all_doubts <= distance) &
                    (excess <= Floats(small_box_excess) * distance) & ~may_be_cut;
    extent = {{x.least, y.least},
              {x.most, y.most},
              reversed ? Math::mul_add(z.most, share + share, z.most)
                       : Math::mul_add(z.least, -share, z.least),
              ~every_lane(),
              flags,
              distance - doubt(3)};
    return is_small;
}

template <class Math>
FRUSTA_KERNEL void replace_unless(Mask is_small, Extent& extent, const LaneMatrices& m,
                                  bool reversed, const LaneBox& box) {
    Extent full = extent_of_box<Math>(m, reversed, box);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        extent.low[axis] = xsimd::select(is_small, extent.low[axis], full.low[axis]);
        extent.high[axis] = xsimd::select(is_small, extent.high[axis], full.high[axis]);
    }
    extent.nearest = xsimd::select(is_small, extent.nearest, full.nearest);
    extent.least_w = xsimd::select(is_small, extent.least_w, full.least_w);
    extent.flags = select_ints(is_small, extent.flags, full.flags);
}

template <class Math>
FRUSTA_INLINE Extent extent_of_any_box(const LaneMatrices& m, bool reversed, const LaneBox& box) {
    Extent extent;
    Mask is_small = find_if_small<Math>(extent, m, reversed, box);
    if (Isa::bits(~is_small) != 0) {
        replace_unless<Math>(is_small, extent, m, reversed, box);
    }
    return extent;
}

} // namespace frusta::detail::FRUSTA_ISA::rects
