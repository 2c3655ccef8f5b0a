// Single corners of primitives, for the reference and for the calls that write one at a time.
#pragma once

#include "kernels/common/reference_memory.hpp"
#include "kernels/mesh/table.hpp"

namespace frusta::detail::reference {

inline Corner corner_of(const Primitives& in, std::size_t primitive, std::size_t which) {
    const std::size_t i = primitive * in.corners_each + which;
    const CornerMemory& memory = in.corners;
    return memory.layout == CornerLayout::table
               ? read<Corner>(memory.table, in.places[i])
               : Corner{memory.x[i], memory.y[i], memory.flags[i], memory.inv_w[i]};
}

inline float depth_of(const Primitives& in, std::size_t primitive, std::size_t which) {
    const std::size_t i = primitive * in.corners_each + which;
    return in.corners.depth[in.corners.layout == CornerLayout::table ? in.places[i] : i];
}

/// Twice the signed area. Never fused, so that two equal corners give exactly zero.
template <class Point>
float doubled_area(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

} // namespace frusta::detail::reference
