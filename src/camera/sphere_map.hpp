// How the sphere of directions lies in the image of a spherical lens: its seam and its poles.
#pragma once

#include <frusta/detail/prepared_lens.hpp>
#include <frusta/pinhole.hpp>

#include <array>
#include <optional>

namespace frusta::detail {

/// Places are in the calibration's own pixels. The image may have been cropped, flipped or turned.
struct SphereMap {
    using Place = std::array<double, 2>;

    /// Nothing for any other family of lens.
    static std::optional<SphereMap> of(const PinholeLens& lens, const PreparedLens& prepared);

    double azimuth_at(double x, double y) const { return angle_at(0, x, y); }
    /// Downward, as on the ideal plane.
    double elevation_at(double x, double y) const { return angle_at(1, x, y); }
    /// The cosine of that: the share of its width at the horizon that a pixel has here.
    double narrowing_at(double x, double y) const;
    double angle_at(std::size_t angle, double x, double y) const {
        return per_pixel[angle][0] * (x - center[0]) + per_pixel[angle][1] * (y - center[1]);
    }

    Place center;       ///< Where both angles are 0.
    Place per_pixel[2]; ///< The gradients of azimuth and of elevation.
    Place turn;         ///< From a place to the one that is a whole turn of azimuth on.
    Place down;         ///< The same, for a radian of elevation.
    /// Along x and along y: whether the image's last pixel is the neighbour of its first.
    std::array<bool, 2> wraps;
    /// Whether the image is longer than a turn, and so shows some directions twice.
    bool repeats;
};

/// Puts the seam of a spherical lens opposite the middle of its image. It needs the window.
void place_seam(const PinholeLens& lens, PreparedLens& prepared);

} // namespace frusta::detail
