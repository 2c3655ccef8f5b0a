// The edge of what a calibrated camera sees: the border of its image, and the rim of its lens's
// field where that lies in the image. A panorama's seam and poles count as its rim.
#pragma once

#include <frusta/calibrated_camera.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail {

struct OutlinePoint {
    float x, y;
    float direction[3]; ///< Of length 1, in the frame of the camera at rest.
    float gap;          ///< The angle to its neighbours.
    float bulge;        ///< The angle by which the edge may stray from the chords to them,
    float pixel_bulge;  ///< and the same in pixels.

    Vec3 ray() const { return {direction[0], direction[1], direction[2]}; }
};

constexpr std::size_t rim_samples = 128;
constexpr std::size_t most_border_steps = 32;

/// Samples each side of the image in `border_steps` steps, and then the rim. Returns the part of
/// `room` that it filled.
std::span<OutlinePoint> outline_of_view(const CalibratedCamera& camera, std::size_t border_steps,
                                        std::span<OutlinePoint> room) noexcept;

/// Narrows the range from `first` to `last` to where `value + t * rate` is not negative. If nothing
/// is left, `first` is above `last`.
inline void keep_where_positive(double value, double rate, double& first, double& last) {
    if (rate > 0) {
        first = std::max(first, -value / rate);
    } else if (rate < 0) {
        last = std::min(last, -value / rate);
    } else if (value < 0) {
        last = first - 1 - std::abs(first);
    }
}

} // namespace frusta::detail
