// Cutting triangles and lines to the view volume, in homogeneous space and in double. This is the
// Sutherland-Hodgman algorithm: the polygon is cut by one plane after another.
//
// An edge meets the planes in a fixed order and is always cut from its inside end, so what becomes
// of it depends on its two ends alone. Primitives that share an edge therefore agree bit for bit.
#pragma once

#include "base/function_ref.hpp"
#include "math/clip_space.hpp"

#include <frusta/triangles.hpp>

#include <array>
#include <span>

namespace frusta::detail {

/// x, y, z and w in standard clip space.
using ClipPoint = std::array<double, 4>;

/// A vertex of the mesh.
struct SourceVertex {
    /// From the matrix in double. What is seen of a large triangle is a small difference between
    /// its corners, of which floats would leave nothing.
    ClipPoint clip;
    /// As `project` has it: within the guard band, and between the near and far planes unless depth
    /// is clamped. It is kept whatever `clip` says, since triangles that need no cut keep it too.
    bool survives;
    // These two are used only if it survives.
    std::uint8_t flags;
    ScreenVertex screen;
};

/// A convex polygon: each of the six planes can add one corner to a triangle.
struct Outline {
    static constexpr std::size_t most_corners = max_pieces_per_triangle + 2;

    ScreenVertex corners[most_corners];
    std::size_t count = 0;
};

/// Whether all the vertices lie beyond one plane of the view, or behind the eye. With
/// `depth_clamp`, the near and far planes do not count.
bool is_beyond_one_plane(std::span<const SourceVertex> primitive,
                         bool depth_clamp = false) noexcept;

/// Positive if the triangle runs counter-clockwise as seen, also across w = 0. Exactly zero if two
/// corners are equal.
double orientation(const ClipPoint& a, const ClipPoint& b, const ClipPoint& c) noexcept;

/// What is left of a triangle or a line: no corners, or at least as many as it had.
Outline clip(std::span<const SourceVertex> primitive, const Projection& projection,
             SideLimits sides) noexcept;

/// The same with depth clamped: the near and far planes only split what the sides leave. Calls
/// `take` with each of up to three parts, those of a line in their order along it.
void clip_clamped(std::span<const SourceVertex> primitive, const Projection& projection,
                  SideLimits sides, FunctionRef<void(const Outline&)> take) noexcept;

} // namespace frusta::detail
