// From a mesh to the triangles that reach the screen.
#pragma once

#include <frusta/mesh.hpp>
#include <frusta/pieces.hpp>
#include <frusta/projector.hpp>

namespace frusta {

/// The order of a triangle's corners, in the picture as seen.
enum class Winding : std::uint8_t { counter_clockwise = 0, clockwise = 1 };
template <>
inline constexpr auto detail::last_value<Winding> = Winding::clockwise;

/// Which faces to drop.
enum class Cull : std::uint8_t { none = 0, back = 1, front = 2 };
template <>
inline constexpr auto detail::last_value<Cull> = Cull::front;

/// By default both faces are kept, and triangles are cut at all six planes of the view.
struct TriangleOptions {
    Cull cull = Cull::none;
    Winding front = Winding::counter_clockwise; ///< Direct3D's own default is clockwise.
    /// Triangles may reach this many pixels beyond the viewport's sides before they are cut, for
    /// a rasteriser that scissors. From 0 to 2^24.
    double guard_band = 0;
    /// Keeps what lies beyond the near or far plane, at that plane's depth, as shadow maps need. A
    /// triangle across such a plane is split there, so depths need no clamping at each pixel.
    bool depth_clamp = false;
};

/// Ready for a rasteriser: finite, of non-zero area, and wound as its source is.
struct ScreenTriangle {
    ScreenVertex vertices[3] = {};
    /// The mesh's triangle. In a list, its indices start at `3 * source`.
    std::uint32_t source = 0;
    bool front_facing = true; ///< Whether it is wound as `TriangleOptions::front` says.
};

/// Writes the numbers of the triangles that may be seen, in order, and returns how many. It drops
/// those wholly beyond one plane, facing the wrong way, of zero area, or with an invalid vertex.
/// Elements of `kept` beyond the count hold nothing of meaning.
///
/// With room for every triangle this takes one pass. Otherwise it counts
/// first, and too little room is `Error::output_too_small`. `scratch` has at least
/// `scratch_size(mesh)` elements.
FRUSTA_API Result<std::size_t> cull_triangles(const Projector& projector, const Mesh& mesh,
                                              std::span<float> scratch,
                                              std::span<std::uint32_t> kept,
                                              const TriangleOptions& options = {}) noexcept;

/// The same numbers, in pieces of the size of `kept`.
FRUSTA_API Result<std::size_t>
cull_triangles_in_pieces(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                         std::span<std::uint32_t> kept, const PieceReceiver& receiver,
                         const TriangleOptions& options = {}) noexcept;

/// The exact room that `cull_triangles` needs.
FRUSTA_API Result<std::size_t> count_kept_triangles(const Projector& projector, const Mesh& mesh,
                                                    std::span<float> scratch,
                                                    const TriangleOptions& options = {}) noexcept;

/// Clipping makes at most this many triangles out of one.
inline constexpr std::size_t max_pieces_per_triangle = 7;
/// With `depth_clamp`, this takes its place.
inline constexpr std::size_t max_pieces_per_clamped_triangle = 9;

/// Culls as above, clips what is left in homogeneous space, writes the pieces in the order of
/// their sources, and returns how many. Triangles that share an edge get the same bits along it.
///
/// With less room than the worst case, the pieces are counted first, and too little is
/// `Error::output_too_small`.
FRUSTA_API Result<std::size_t> clip_triangles(const Projector& projector, const Mesh& mesh,
                                              std::span<float> scratch,
                                              std::span<ScreenTriangle> out,
                                              const TriangleOptions& options = {}) noexcept;

/// The same triangles, as many at a time as `out` holds. It needs room for at least
/// `max_pieces_per_triangle`, since those made from one source are delivered together.
FRUSTA_API Result<std::size_t>
clip_triangles_in_pieces(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                         std::span<ScreenTriangle> out, const PieceReceiver& receiver,
                         const TriangleOptions& options = {}) noexcept;

/// The exact room that `clip_triangles` needs.
FRUSTA_API Result<std::size_t>
count_clipped_triangles(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                        const TriangleOptions& options = {}) noexcept;

} // namespace frusta
