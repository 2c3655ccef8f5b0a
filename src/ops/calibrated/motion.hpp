// What a rolling shutter does to the points in a camera's frame.
//
// A moving camera sees a point as a camera at rest would see another, which has been moved the
// opposite way by the time of its own pixel. So motion is a step before the lens, or after it on
// the way back, and no lens knows of it.
#pragma once

#include "kernels/shutter/table.hpp"

#include <frusta/calibrated_camera.hpp>

namespace frusta::detail {

/// For points that are in the camera's frame already.
constexpr CameraFrame own_frame = {{}, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/// No point is shifted by more than `distance`, or then turned by more than `angle`, in radians.
struct MotionBound {
    double angle = 0;
    double distance = 0;

    /// The most that a point moves, if it is this far from the camera.
    double shift_at(double range) const { return distance + angle * range; }
};

MotionBound motion_bound(const CalibratedCamera& camera) noexcept;

Error check_shutter(const RollingShutter& shutter) noexcept;

/// When this pixel is exposed.
double time_of_pixel(const CalibratedCamera& camera, double x, double y) noexcept;

/// `v` turned about `turn` by its length, which is at most a radian. It has the same bits anywhere.
Vec3 turned_by(const Vec3& turn, const Vec3& v) noexcept;

/// Directions turn with the camera, but do not mind where it goes.
enum class Moved : std::uint8_t { points, directions };

/// Takes points through `frame`, and then to where they are at the times of their own pixels. One
/// that has no such time goes where it has no pixel, which may be a z of `clip_limit`. `out` may be
/// `in`.
void move_to_exposure(const CalibratedCamera& camera, Moved moved, const CameraFrame& frame,
                      const Arrays& in, std::size_t count, const OutputArrays& out) noexcept;

/// The way back, in place: from the camera's frame at the time of each pixel to that at time 0.
void move_from_exposure(const CalibratedCamera& camera, Moved moved, const float* x, const float* y,
                        std::size_t count, const OutputArrays& points) noexcept;
/// The same for at most one block of pixels along a row, of which the first is (x, y).
void move_from_exposure(const CalibratedCamera& camera, Moved moved, float x, float y,
                        std::size_t count, const OutputArrays& points) noexcept;

} // namespace frusta::detail
