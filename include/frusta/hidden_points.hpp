// Which points of a cloud lie behind what an image holds.
#pragma once

#include <frusta/point_image.hpp>

namespace frusta {

/// What `find_hidden` says of a point.
enum class Sight : std::uint8_t {
    out_of_view = 0, ///< `project` flags it.
    hidden = 1,      ///< In view, but behind what the image holds.
    seen = 2,        ///< In view, and not hidden.
};

/// A point is hidden if a pixel near its own holds something nearer by more than
/// `tolerance + relative_tolerance * distance`. If both are 0, each point gets a tolerance of its
/// own, for the slope of the surface around it, so that no surface hides itself.
struct HiddenOptions {
    static constexpr std::size_t max_radius = 64;

    /// In the units of the positions, whatever the depths are like. It is measured along a
    /// projector's direction of view, and as a calibrated camera's image measures depth.
    double tolerance = 0;

    /// A fraction of the point's distance. A parallel lens has no eye, and ignores it.
    double relative_tolerance = 0;

    /// The pixels up to this many columns and rows away count too, to close the gaps in a sparse
    /// cloud. 0 is the point's own pixel alone.
    std::size_t radius = 0;
};

/// Writes one `Sight` for each point, in the order of the input even if it was baked, and returns
/// how many are hidden. `image` was drawn through the same camera, from this cloud or any other.
FRUSTA_API Result<std::size_t> find_hidden(const CameraRef& camera, const CloudRef& cloud,
                                           const PointImage& image, const Strided<Sight>& out,
                                           const HiddenOptions& options = {}) noexcept;

} // namespace frusta
