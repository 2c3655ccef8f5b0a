// Single corners of primitives, for the reference and for the calls that write one at a time.
#pragma once

#include "kernels/common/reference_memory.hpp"
#include "kernels/mesh/table.hpp"

namespace frusta::detail::reference {

/// Where a corner lies in the table or the columns.
inline std::size_t place_of(const Primitives& in, std::size_t primitive, std::size_t which) {
    return in.corners.layout == CornerLayout::table ? in.places[primitive * in.corners_each + which]
                                                    : which * in.corners.rows + primitive;
}

inline Corner corner_of(const Primitives& in, std::size_t primitive, std::size_t which) {
    const std::size_t i = place_of(in, primitive, which);
    const CornerMemory& memory = in.corners;
    return memory.layout == CornerLayout::table
               ? read<Corner>(memory.table, i)
               : Corner{memory.x[i], memory.y[i], memory.flags[i], memory.inv_w[i]};
}

inline float depth_of(const Primitives& in, std::size_t primitive, std::size_t which) {
    return in.corners.depth[place_of(in, primitive, which)];
}

/// Twice the signed area. Never fused, so that two equal corners give exactly zero.
template <class Point>
float doubled_area(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

} // namespace frusta::detail::reference
