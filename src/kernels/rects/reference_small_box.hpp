// The shortcut for small boxes. table.hpp says which those are.
#pragma once

#include "kernels/rects/reference_box.hpp"

#include <limits>
#include <optional>

namespace frusta::detail::reference::rects {

struct Span {
    float least = std::numeric_limits<float>::infinity();
    float most = -std::numeric_limits<float>::infinity();

    void include(float value) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
};

/// x, y and z are over the magnitude of w, so a side of the view is at `sign` or its negative.
inline std::uint8_t flags_of_spans(const Span (&spans)[3], float sign, float w_share,
                                   bool reversed) {
    int flags = sign < 0 ? flag::behind : 0;
    flags |= spans[0].most < -sign ? flag::left : 0;
    flags |= spans[0].least > sign ? flag::right : 0;
    flags |= spans[1].most < -sign ? flag::bottom : 0;
    flags |= spans[1].least > sign ? flag::top : 0;
    flags |= spans[2].most < 0 ? (reversed ? flag::too_far : flag::too_near) : 0;
    flags |= spans[2].least > sign + w_share ? (reversed ? flag::too_near : flag::too_far) : 0;
    return static_cast<std::uint8_t>(flags);
}

template <class Math>
std::optional<Extent> extent_if_small(const RectProjection& projection, const Point& low,
                                      const Point& high) {
    const auto& doubts = projection.doubts;
    Point largest;
    float excess = 0;
    float per_unit = 0; // A row may have overflowed along an axis on which the box is flat.
    for (std::size_t axis = 0; axis < 3; ++axis) {
        largest[axis] = std::max(std::abs(low[axis]), std::abs(high[axis]));
        const float along = doubts[0][axis] + doubts[1][axis] + doubts[2][axis];
        excess = Math::mul_add(along, std::abs(high[axis] - low[axis]), excess);
        per_unit += along;
    }
    const auto doubt = [&](std::size_t row) { return times<Math>(doubts[row], largest); };
    const float all_doubts = doubt(0) + doubt(1) + doubt(2);

    Span w;
    Span spans[3];
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const Point p = corner_of(low, high, corner);
        const float divisor = times<Math>(projection.rows[3], p);
        w.include(divisor);
        const float inverse = 1 / std::max(std::abs(divisor), all_doubts);
        for (std::size_t row = 0; row < 3; ++row) {
            spans[row].include(times<Math>(projection.rows[row], p) * inverse);
        }
    }
    const float distance = std::max(w.least, -w.most);
    if (!(all_doubts + per_unit < RectProjection::largest_doubt && 4 * all_doubts <= distance &&
          excess <= small_box_excess * distance)) {
        return std::nullopt;
    }

    const float inverse = 1 / distance;
    for (std::size_t row = 0; row < 3; ++row) {
        spans[row] = {spans[row].least - doubt(row) * inverse,
                      spans[row].most + doubt(row) * inverse};
    }
    const bool reversed = projection.reversed_depth;
    const float share = doubt(3) * inverse;
    const std::uint8_t flags = flags_of_spans(spans, w.least > 0 ? 1.0f : -1.0f, share, reversed);
    const auto [least, most] = spans[2];
    if (flags == 0 && (reversed ? most > 1 : least < 0)) {
        return std::nullopt; // The near plane may cut it.
    }
    return Extent{{spans[0].least, spans[1].least, Math::mul_add(least, -share, least)},
                  {spans[0].most, spans[1].most, Math::mul_add(most, share + share, most)},
                  flags,
                  distance - doubt(3)};
}

template <class Math>
Extent extent_of_any_box(const RectProjection& projection, const Point& low, const Point& high) {
    const std::optional<Extent> found = extent_if_small<Math>(projection, low, high);
    return found ? *found : extent_of_box<Math>(projection, low, high);
}

} // namespace frusta::detail::reference::rects
