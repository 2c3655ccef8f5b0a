// The few triangles that cross a near or far plane, or reach far beyond a canvas, are cut in
// double.
#pragma once

#include "kernels/raster/reference_canvas.hpp"

namespace frusta::detail {

/// What is left of a triangle.
struct CutOutline {
    /// Each of six planes adds a corner. The rest is for rounding, which can dent an outline.
    static constexpr std::size_t most = 16;

    CanvasVertex corners[most];
    std::size_t count;
};

/// `kept_sign` is as a `TrianglePatch`'s. Triangles that share an edge get the same bits along it,
/// and a corner that needs no cut gets those that the kernels give it.
CutOutline cut_to_canvas(const CanvasView& view,
                         const std::array<reference::ViewPoint, 3>& triangle,
                         float kept_sign) noexcept;

} // namespace frusta::detail
