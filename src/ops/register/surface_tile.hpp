// The surface that a part of a depth image measures: how it slopes, and where it breaks.
//
// It is held as closeness, which is one over depth and changes evenly over a plane. A hole has 0.
#pragma once

#include "ops/calibrated/depth_lift.hpp"

#include <array>

namespace frusta::detail {

/// What tells a step from a surface.
struct StepRule {
    float pixel_angle[2]; ///< Across and down.
    float roughness;
    float baseline;            ///< From the sensor to the other camera.
    std::array<bool, 2> wraps; ///< As a SphereMap's.
};

/// The four pixels around a corner, row by row.
struct PixelCorner {
    /// Each one's closeness there, by its own slope.
    std::array<float, 4> own;
    /// The nearest of those among the pixels that it is joined to. They all put the corner there.
    std::array<float, 4> shared;
};

/// Every tile that holds a corner says the same of it, so tiles meet without cracks.
class SurfaceTile {
public:
    static constexpr std::size_t most_columns = 32;
    static constexpr std::size_t most_rows = 16;

    /// `lift` gives points in the sensor's own frame.
    SurfaceTile(const DepthLift& lift, DepthMeasure measure, const StepRule& rule, Range columns,
                Range rows) noexcept;

    /// The corners above the tile's row `row`, from the left edge to the right one.
    void find_corners(std::size_t row, std::size_t count, PixelCorner* out) const noexcept;

private:
    /// A corner needs the slopes of the pixels around it, and a slope two pixels each way.
    static constexpr std::size_t border = 3;
    static constexpr std::size_t pitch = most_columns + 2 * border;
    static constexpr std::size_t size = pitch * (most_rows + 2 * border);

    void measure_row(const DepthLift& lift, DepthMeasure measure, Range columns, std::size_t row,
                     float* out);
    bool is_joined(std::size_t axis, std::size_t a, std::size_t b) const;

    const StepRule& rule_;
    float closeness_[size] = {};
    float slopes_[2][size];
};

} // namespace frusta::detail
