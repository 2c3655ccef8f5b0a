// What Mesa's OpenGL makes of a shot, read back in feedback mode. OpenGL builds its own matrices,
// with glFrustum, glOrtho, glRotate and glTranslate, so the cameras are checked too.
#pragma once

#include "oracles/shots.hpp"

#include <frusta/triangles.hpp>

#include <span>
#include <vector>

namespace frusta::oracles {

struct Corner {
    Vec3 window;
    double inv_w = 0;
    Vec3 weights; ///< Of the source's vertices.
};

/// For each source primitive, the corners of all of its pieces in turn: none if it is not drawn.
using Pieces = std::vector<std::vector<Corner>>;

Pieces mesa_points(const Shot& shot);
Pieces mesa_lines(const Shot& shot, std::span<const std::uint32_t> indices);
Pieces mesa_triangles(const Shot& shot, const TriangleOptions& options);

/// The window up to the viewport's far corner, row by row from the bottom.
struct DrawnImage {
    static constexpr auto width = static_cast<std::size_t>(viewport.x + viewport.width);
    static constexpr auto height = static_cast<std::size_t>(viewport.y + viewport.height);

    std::vector<float> depth = std::vector<float>(width * height);
    /// All ones where there is none.
    std::vector<std::uint32_t> triangle = std::vector<std::uint32_t>(width * height);
};

/// Not by feedback: Mesa fills the triangles, each in the colour of its number.
DrawnImage mesa_image(const Shot& shot, const TriangleOptions& options);

/// The window coordinates of each primitive that a draw call makes of `mesh`, with no matrix. The
/// positions are packed floats, and all in view.
std::vector<std::vector<Vec3>> mesa_draw(const Mesh& mesh, std::size_t corners, Cull cull);

} // namespace frusta::oracles
