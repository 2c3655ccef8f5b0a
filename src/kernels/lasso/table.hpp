// Kernels that test points against a polygon: by a grid over it, and by its edges.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A cell is inside the polygon, outside it, or near its outline.
struct LassoCells {
    static constexpr std::size_t side = 128;
    static constexpr std::size_t cells_in_word = 16;

    /// A point's column is `(x - origin[0]) * scale[0]`, limited to the grid and rounded down.
    /// Likewise for its row.
    float origin[2];
    float scale[2];
    /// Row by row. A word has a bit for each cell that is inside, and above those a bit for each
    /// that is near the outline.
    std::uint32_t words[side * side / cells_in_word];
};

/// The edges of a polygon, in runs of eight. Edge i goes from corner i to the next.
struct LassoEdges {
    static constexpr std::size_t in_run = 8;
    static constexpr std::size_t most_groups = 64;
    static constexpr std::size_t rows_in_band = 2; ///< Of the grid. One would take too much stack.

    const double* corners; ///< x, y, x, y, ...
    std::size_t last_run;
    /// The corners of the last run, and then the polygon's first, as often as there is room.
    double last_corners[2 * (in_run + 1)];
    std::size_t runs_in_group;
    /// For each band, a bit for each group of runs that reaches it.
    std::uint64_t groups[LassoCells::side / rows_in_band];
};

/// An edge passes too near a point for doubles to tell the side, if the cross product is within
/// this share of its first term.
constexpr double least_sure_turn = 0x1p-49;
/// What such an edge adds to a winding number, and more than all others together can.
constexpr double unsure_winding = 0x1p40;

struct LassoKernels {
    /// Sets `inside` to 1 for the finite points whose cells are inside, and to 0 for the others.
    /// Lists the places of those near the outline, and returns how many they are. Both outputs have
    /// room for `count`.
    std::size_t (*look_up)(const LassoCells& cells, const float* x, const float* y,
                           std::size_t count, float* inside, std::uint32_t* near_outline);
    /// How often the polygon winds around a point in `row` of the grid, unless that is unsure. An
    /// edge counts from its least y up to, but not at, its greatest.
    double (*wind)(const LassoEdges& edges, std::size_t row, double x, double y);
};

} // namespace frusta::detail
