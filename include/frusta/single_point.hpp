// One point at a time: its place on the screen, and a marker for it when it is out of sight.
#pragma once

#include <frusta/projector.hpp>
#include <frusta/vec3.hpp>

#include <concepts>

namespace frusta {

/// One point, which remembers whether it came as floats or as doubles, since those are projected
/// differently. Three floats are floats. Any other three numbers, and a Vec3, are doubles.
class SinglePoint {
public:
    /// Copies the three numbers.
    template <std::same_as<float> Float>
    constexpr SinglePoint(Float x, Float y, Float z) noexcept
        : floats_{x, y, z}, is_doubles_(false) {}
    constexpr SinglePoint(double x, double y, double z) noexcept : doubles_{x, y, z} {}

    /// The same from an array or a vector.
    constexpr SinglePoint(const float (&xyz)[3]) noexcept : SinglePoint(xyz[0], xyz[1], xyz[2]) {}
    constexpr SinglePoint(const double (&xyz)[3]) noexcept : SinglePoint(xyz[0], xyz[1], xyz[2]) {}
    constexpr SinglePoint(const Vec3& point) noexcept : SinglePoint(point.x, point.y, point.z) {}

    /// Not part of the API.
    Positions internal_batch() const noexcept {
        return is_doubles_ ? Positions::packed_doubles(doubles_, 1) : Positions::packed(floats_, 1);
    }

private:
    double doubles_[3] = {};
    float floats_[3] = {};
    bool is_doubles_ = true;
};

/// One element of ScreenPoints.
struct ScreenPoint {
    float x = 0;
    float y = 0;
    float depth = 0;
    float inv_w = 0;
    std::uint8_t flags = 0; ///< 0 if the point is visible.
};

/// The bits that `Projector::project` gives the same point.
FRUSTA_API ScreenPoint project_point(const Projector& projector, const SinglePoint& point) noexcept;

/// By default, markers reach the viewport's very edge.
struct MarkerOptions {
    /// How many pixels markers keep from the viewport's sides. Less than 0, or more than half of
    /// the viewport's width or height, is `Error::invalid_margin`.
    double inset = 0;
};

/// In window coordinates.
struct ScreenMarker {
    float x = 0;
    float y = 0;
    /// From the viewport's centre toward the marker, with length 1: the way for an arrow to point.
    float direction_x = 0;
    float direction_y = 0;
    bool at_edge = false; ///< Otherwise the marker is on the point itself.
};

/// On the point if that is in the picture, however near or far. Otherwise at the edge, on the side
/// toward which the camera would turn to see it. A point straight behind gets the middle of the
/// picture's bottom edge. One that is not finite is `Error::non_finite_value`.
FRUSTA_API Result<ScreenMarker> place_marker(const Projector& projector, const SinglePoint& point,
                                             const MarkerOptions& options = {}) noexcept;

} // namespace frusta
