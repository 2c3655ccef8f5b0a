#pragma once

namespace frusta::detail::reference {

/// Twice the signed area. Never fused, so that two equal corners give exactly zero.
template <class Point>
float doubled_area(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

} // namespace frusta::detail::reference
