// Kernels that draw triangles into an image of pixel words, as kernels/points defines those.
//
// Triangles are drawn on a *canvas*: a plane, on which edges are straight. A point of it belongs to
// a triangle if its y is from the top corner's to before the bottom corner's, and its x is from
// where one edge crosses that y to before where the other does. An edge is always followed from
// its upper end, so both its triangles find the same crossing. The triangles along a line therefore
// leave no gap, however the crossings were rounded, and even where the line meets a corner.
//
// Nothing here is fused, so both kinds of arithmetic give the same bits.
#pragma once

#include "kernels/doubles/table.hpp"

namespace frusta::detail {

struct RasterLimits {
    /// Heights and widths count as this much at least, and values as that much at most. Every slope
    /// is then finite.
    static constexpr float least_extent = 0x1p-20f;
    static constexpr float largest_value = 0x1p80f;
    /// Of a value that is inverted, and of a w.
    static constexpr float least_divisor = 0x1p-120f;
    /// An area is right within this share of its two products.
    static constexpr float area_doubt = 0x1p-21f;
};

struct CanvasRect {
    float left, right, top, bottom;
};

/// From positions to a canvas, in double.
struct CanvasView {
    /// Over w, the first three give x, y and the value that is blended across a triangle. The last
    /// two are negative beyond the near and far planes.
    enum Row : std::uint8_t { x, y, value, w, after_near, before_far, row_count };

    double rows[row_count][4];
    CanvasRect around; ///< Every sample is well within it.
    CanvasRect uncut;  ///< Beyond it, floats are too coarse.
};

/// A vertex on a canvas, laid out to be fetched with one load.
struct CanvasVertex {
    /// It is beyond the near or far plane, or `uncut`. Its x, y and value are then 0.
    static constexpr std::uint8_t needs_cut = flag::behind;
    /// The sides of `around`, and those two planes.
    static constexpr std::uint8_t plane_flags = 0x3F;

    float x, y, value;
    std::uint32_t flags; ///< In the low byte: those, or `flag::invalid`.
};

/// Some triangles of a mesh.
struct TrianglePatch {
    static constexpr std::size_t most = 128;

    const std::byte* table;      ///< Of CanvasVertex.
    const std::uint32_t* places; ///< Where each triangle's corners are in the table.
    std::size_t count;
    std::uint32_t first_number;
    /// A triangle is dropped if its area times this is surely negative. It is -1, 0 or 1.
    float kept_sign;
};

/// Triangles that wait to be drawn.
struct CanvasTriangles {
    static constexpr std::size_t room = TrianglePatch::most + 4 * floats_per_line;
    /// With no more than this, there is room for a patch, and for a register after it.
    static constexpr std::size_t most_before_patch = room - TrianglePatch::most - floats_per_line;

    alignas(cache_line) float x[3][room];
    alignas(cache_line) float y[3][room];
    alignas(cache_line) float value[3][room];
    alignas(cache_line) std::uint32_t number[room];
    std::size_t count;
};

/// The rays of a lens that meet one canvas, sorted by the cell of unit size that they meet.
struct CanvasSamples {
    /// Where each cell's samples start, row by row, and then where the last ends.
    const std::uint32_t* starts;
    /// A register may be loaded from any place in these three.
    const float* x;
    const float* y;
    const std::uint32_t* pixel;
    /// Where w is 1, a ray is at `(x * scale[0] + offset[0], y * scale[1] + offset[1], 1)`. Times
    /// `z_axis`, that is its z in the camera's frame.
    float scale[2];
    float offset[2];
    float z_axis[3];
    float least_distance;
    float greatest_distance;
    bool depth_is_distance;
};

/// Runs of pixels along rows. The value at a run's pixel i is `value + i * slope`. No
/// `value` is -0.
struct PixelSpans {
    static constexpr std::size_t most = 192;
    static constexpr std::size_t room = most + floats_per_line;

    alignas(cache_line) std::uint32_t offset[room];
    alignas(cache_line) std::uint32_t length[room];
    alignas(cache_line) float value[room];
    alignas(cache_line) float slope[room];
    alignas(cache_line) std::uint32_t number[room];
};

/// Single pixels.
struct PixelHits {
    static constexpr std::size_t most = 128;
    static constexpr std::size_t room = most + floats_per_line;

    alignas(cache_line) std::uint32_t offset[room];
    alignas(cache_line) std::uint32_t key[room];
    alignas(cache_line) std::uint32_t number[room];
};

/// What one task draws to. Without samples, the canvas has pixels' centres at its whole numbers.
struct RasterTarget {
    /// The columns and rows, of pixels or of cells, from the first to before the last.
    CanvasRect band;
    std::uint32_t pitch; ///< From one such row to the next.
    float doubt;         ///< More than a crossing is rounded by.
    const CanvasSamples* samples;
    std::uint64_t* pixels;
    std::size_t end_of_owned; ///< The offset after the band's last row.
    std::uint32_t key_flip;
    bool inverts; ///< Whether a span's nearness is 1 over its value, and not the value itself.
    void (*take_spans)(const RasterTarget& target, const PixelSpans& spans, std::size_t count);
    void (*take_hits)(const RasterTarget& target, const PixelHits& hits, std::size_t count);
};

struct RasterKernels {
    void (*place)(const CanvasView& view, const FloatsOrDoubles& in, std::size_t count,
                  std::byte* table);
    /// Adds the triangles that need no cut to `out`, and may leave out any that cover nothing. It
    /// lists those that need one, counting from 0, and returns how many. `to_cut` has room for a
    /// register more than the patch.
    std::size_t (*choose)(const RasterTarget& target, const TrianglePatch& patch,
                          CanvasTriangles& out, std::uint32_t* to_cut);
    /// Gives the target the spans that triangles cover, in any order.
    void (*find_spans)(const RasterTarget& target, const CanvasTriangles& triangles);
    /// The same for a canvas with samples, where values are 1 / w.
    void (*find_hits)(const RasterTarget& target, const CanvasTriangles& triangles);
    /// Serves as `take_spans`, if no other task writes to the rows of the band.
    void (*fill_spans)(const RasterTarget& target, const PixelSpans& spans, std::size_t count);
};

} // namespace frusta::detail
