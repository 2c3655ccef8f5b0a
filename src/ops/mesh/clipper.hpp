// Cutting triangles and lines to the view volume, in homogeneous space and in double. This is the
// Sutherland-Hodgman algorithm: the polygon is cut by one plane after another.
//
// An edge meets the planes in a fixed order and is always cut from its inside end, so what becomes
// of it depends on its two ends alone. Primitives that share an edge therefore agree bit for bit.
#pragma once

#include "math/clip_space.hpp"

#include <frusta/triangles.hpp>

#include <array>
#include <span>

namespace frusta::detail {

/// Adapted clip x, y, z and w.
using ClipPoint = std::array<double, 4>;

/// A vertex of the mesh, before and after the divide.
struct SourceVertex {
    ClipPoint clip;
    ScreenVertex screen;
};

/// A convex polygon: each of the six planes can add one corner to a triangle.
struct Outline {
    static constexpr std::size_t most_corners = max_pieces_per_triangle + 2;

    ScreenVertex corners[most_corners];
    std::size_t count = 0;
};

/// Positive if the triangle runs counter-clockwise as seen, also across w = 0. Exactly zero if two
/// corners are equal.
double orientation(const ClipPoint& a, const ClipPoint& b, const ClipPoint& c) noexcept;

/// What is left of a triangle or a line: no corners, or at least as many as it had.
Outline clip(std::span<const SourceVertex> primitive, const Projection& projection,
             SideLimits sides) noexcept;

} // namespace frusta::detail
