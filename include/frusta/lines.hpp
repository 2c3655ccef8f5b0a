// From line segments to the parts of them that reach the screen.
#pragma once

#include <frusta/mesh.hpp>
#include <frusta/pieces.hpp>
#include <frusta/projector.hpp>

namespace frusta {

class CalibratedCamera;

/// By default, lines are cut at all six planes of the view.
struct LineOptions {
    /// Lines may reach this many pixels beyond the viewport's sides before they are cut. From 0 to
    /// 2^24. A line wholly beyond one side is dropped all the same.
    double guard_band = 0;
    /// As for triangles. A line is split into at most `max_pieces_per_clamped_line`, which come in
    /// their order along it. One pass then needs that much room for each line, and so does a piece.
    bool depth_clamp = false;
    /// How many pixels a polyline may stray from the curve that a calibrated camera makes of its
    /// line. Above 0. A projector's lines are straight, so it does not read this.
    double tolerance = 0.25;
};

/// With `depth_clamp`, clipping makes at most this many lines out of one.
inline constexpr std::size_t max_pieces_per_clamped_line = 3;

/// Finite, and running the same way as its source.
struct ScreenLine {
    ScreenVertex vertices[2] = {};
    std::uint32_t source = 0; ///< The mesh's line. In a list, its indices start at `2 * source`.
};

/// Clips each line in homogeneous space, writes what is left in order, and returns how many. A cut
/// end has the bits that `clip_triangles` gives the same edge.
///
/// With room for every line this takes one pass. Otherwise it counts
/// first, and too little room is `Error::output_too_small`. `scratch` has at least
/// `scratch_size(mesh)` elements.
FRUSTA_API Result<std::size_t> clip_lines(const Projector& projector, const Mesh& mesh,
                                          std::span<float> scratch, std::span<ScreenLine> out,
                                          const LineOptions& options = {}) noexcept;

/// The same lines, in pieces of the size of `out`.
FRUSTA_API Result<std::size_t> clip_lines_in_pieces(const Projector& projector, const Mesh& mesh,
                                                    std::span<float> scratch,
                                                    std::span<ScreenLine> out,
                                                    const PieceReceiver& receiver,
                                                    const LineOptions& options = {}) noexcept;

/// The exact room that `clip_lines` needs.
FRUSTA_API Result<std::size_t> count_clipped_lines(const Projector& projector, const Mesh& mesh,
                                                   std::span<float> scratch,
                                                   const LineOptions& options = {}) noexcept;

/// A real lens bends a line, so each becomes polylines: runs of `ScreenLine`s of one `source`, each
/// starting at the very vertex where the last one ended. They are cut at the image, at the near and
/// far limits and at the edge of the field, and are broken at a panorama's seam.
///
/// A vertex is the pixel and depth of the point that its weights give. Its `inv_w` is 1 / depth, or
/// 0 for a depth of 0. A guard band widens the image, and `depth_clamp` is
/// `Error::unsupported_format`. `scratch` is not used, and may be empty. It always counts first.
FRUSTA_API Result<std::size_t> clip_lines(const CalibratedCamera& camera, const Mesh& mesh,
                                          std::span<float> scratch, std::span<ScreenLine> out,
                                          const LineOptions& options = {}) noexcept;

/// The same lines, in pieces of the size of `out`. It takes one pass, on the calling thread.
FRUSTA_API Result<std::size_t> clip_lines_in_pieces(const CalibratedCamera& camera,
                                                    const Mesh& mesh, std::span<float> scratch,
                                                    std::span<ScreenLine> out,
                                                    const PieceReceiver& receiver,
                                                    const LineOptions& options = {}) noexcept;

/// The exact room that `clip_lines` needs.
FRUSTA_API Result<std::size_t> count_clipped_lines(const CalibratedCamera& camera, const Mesh& mesh,
                                                   std::span<float> scratch,
                                                   const LineOptions& options = {}) noexcept;

} // namespace frusta
