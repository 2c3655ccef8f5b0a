// What the triangle and line calls take and give.
#pragma once

#include <frusta/positions.hpp>

namespace frusta {

/// A borrowed list of triangles (three indices each) or lines (two each). At most 2^32 - 1
/// vertices, and as many primitives.
struct Mesh {
    Positions positions = {};
    Indices indices = {}; ///< Left out, it is `Error::missing_indices`.
};

namespace detail {
inline constexpr std::size_t scratch_floats_per_vertex = 5;
}

/// How many floats of scratch memory a call on this mesh needs. The call projects each vertex
/// there once, so it takes time for every vertex, used or not. Calls that run at the same time
/// need scratch of their own.
constexpr std::size_t scratch_size(const Mesh& mesh) noexcept {
    constexpr std::size_t floats_per_vertex = detail::scratch_floats_per_vertex;
    const std::size_t vertices = mesh.positions.size();
    return vertices > SIZE_MAX / floats_per_vertex ? SIZE_MAX : floats_per_vertex * vertices;
}

/// A corner of a clipped triangle, or an end of a clipped line. One that clipping left alone has
/// the bits that `project` gives it.
struct ScreenVertex {
    float x = 0;
    float y = 0;
    float depth = 0;
    float inv_w = 0;
    /// An attribute's value here is the sum of its values at the source's vertices times these.
    /// The third is 0 for a line.
    float weights[3] = {};
};

} // namespace frusta
