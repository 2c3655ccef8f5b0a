// Clipped triangles as a rasteriser's set-up wants them: one array for each corner and field.
#pragma once

#include <frusta/draws.hpp>
#include <frusta/triangles.hpp>

namespace frusta {

/// The fields of a ScreenVertex, for one corner of every triangle.
struct CornerArrays {
    Strided<float> x = {};
    Strided<float> y = {};
    Strided<float> depth = {};
    Strided<float> inv_w = {};
    Strided<float> weights[3] = {{}, {}, {}};
};

/// The fields of a ScreenTriangle. A default-constructed member is skipped, and costs nothing. The
/// others have one size, which is the room, and are written in SIMD if all are contiguous.
struct TriangleArrays {
    CornerArrays corners[3] = {{}, {}, {}};
    Strided<std::uint32_t> source = {};
    Strided<std::uint8_t> front_facing = {}; ///< 1 or 0.
    /// What `Mesh::triangle_vertices(source)` gives: the vertices that the weights refer to.
    Strided<std::uint32_t> source_vertices[3] = {{}, {}, {}};
    /// The draw's place in its list, or in the list's subset. 0 for a single mesh.
    Strided<std::uint32_t> draw = {};
};

/// The triangles of `clip_triangles`, in the same order and with the same bits, but only the fields
/// that are asked for. It needs the same room, which `count_clipped_triangles` gives exactly.
/// Elements beyond the count hold nothing of meaning.
FRUSTA_API Result<std::size_t> setup_triangles(const Projector& projector, const Mesh& mesh,
                                               std::span<float> scratch, const TriangleArrays& out,
                                               const TriangleOptions& options = {}) noexcept;

/// The same triangles, as many at a time as `out` holds: at least `max_pieces_per_triangle`.
FRUSTA_API Result<std::size_t>
setup_triangles_in_pieces(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                          const TriangleArrays& out, const PieceReceiver& receiver,
                          const TriangleOptions& options = {}) noexcept;

/// For a list of draws of `Mesh`, with at most 2^32 - 1 triangles in all. Each draw in turn gives
/// what `projector.with_model(model)` and the call for one mesh give, with two exceptions. Under a
/// model that mirrors, `options.front` is taken the other way, so its front faces stay so. A draw
/// whose matrix is not finite gives nothing.
FRUSTA_API Result<std::size_t> setup_triangles(const Projector& projector, const Draws& draws,
                                               std::span<float> scratch, const TriangleArrays& out,
                                               const TriangleOptions& options = {}) noexcept;

/// The same triangles, as many at a time as `out` holds.
FRUSTA_API Result<std::size_t>
setup_triangles_in_pieces(const Projector& projector, const Draws& draws, std::span<float> scratch,
                          const TriangleArrays& out, const PieceReceiver& receiver,
                          const TriangleOptions& options = {}) noexcept;

/// The exact room that the list's triangles need.
FRUSTA_API Result<std::size_t>
count_clipped_triangles(const Projector& projector, const Draws& draws, std::span<float> scratch,
                        const TriangleOptions& options = {}) noexcept;

} // namespace frusta
