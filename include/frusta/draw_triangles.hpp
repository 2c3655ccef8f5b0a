// From a mesh to an image of depths and triangles' numbers, and from that image back to the mesh.
#pragma once

#include <frusta/draws.hpp>
#include <frusta/point_image.hpp>
#include <frusta/triangles.hpp>

namespace frusta {

/// Which faces to draw, as in `TriangleOptions`, and how to number them.
struct DrawTriangleOptions {
    Cull cull = Cull::none;
    Winding front = Winding::counter_clockwise;

    /// Added to each triangle's number, to tell apart the meshes and clouds in one image. With the
    /// count of triangles, at most 2^32 - 1.
    std::size_t first_index = 0;
};

/// Adds a mesh to the image. Each pixel gets the depth and the number of the triangle that the ray
/// through its centre meets first, within the near and far limits; of equally near ones, the lowest
/// number. A centre on an edge that two triangles share belongs to one of them. A triangle with a
/// vertex that is not finite is left out.
///
/// The image must fit the camera, as for `draw_points`. `scratch` has at least `scratch_size(mesh)`
/// elements.
///
/// Through a lens that distorts, or whose image holds distances, the image keeps the lens's rays
/// until it is drawn to through another. It takes 13 bytes a pixel for them from its allocator, and
/// 12 more while it sorts them. Through a camera that moves, each call borrows 23.
FRUSTA_API Result<void> draw_triangles(const CameraRef& camera, const Mesh& mesh,
                                       std::span<float> scratch, PointImage& image,
                                       const DrawTriangleOptions& options = {}) noexcept;

/// The same for a list of draws of `Mesh`. Triangles are numbered through the list, draw after
/// draw. `scratch` has at least `scratch_size(draws)` elements.
FRUSTA_API Result<void> draw_triangles(const CameraRef& camera, const Draws& draws,
                                       std::span<float> scratch, PointImage& image,
                                       const DrawTriangleOptions& options = {}) noexcept;

/// Borrowed room for what each pixel shows, laid out as `ImageRows` are. A default-constructed
/// member is skipped.
///
/// An attribute's value at a pixel is the sum of its values at the three `vertices` times the three
/// `weights`. Those are correct in perspective, not negative, and sum to 1. Where a pixel shows
/// none of the triangles in question, all six are 0, and the other two are `PointImage::no_point`.
struct WeightRows {
    Strided<float> weights[3] = {{}, {}, {}};
    Strided<std::uint32_t> vertices[3] = {{}, {}, {}}; ///< As `Mesh::triangle_vertices` gives them.
    Strided<std::uint32_t> triangle = {};              ///< Its number within its own mesh.
    Strided<std::uint32_t> draw = {};                  ///< Its place in the list; 0 for a mesh.
    std::size_t row_stride_pixels = 0;                 ///< 0 means the width.
};

/// Where in its triangle each pixel lies. The camera, the mesh and `first_index` are those that
/// `draw_triangles` had.
FRUSTA_API Result<void> triangle_weights(const CameraRef& camera, const Mesh& mesh,
                                         const PointImage& image, const WeightRows& out,
                                         std::size_t first_index = 0) noexcept;
FRUSTA_API Result<void> triangle_weights(const CameraRef& camera, const Draws& draws,
                                         const PointImage& image, const WeightRows& out,
                                         std::size_t first_index = 0) noexcept;

} // namespace frusta
