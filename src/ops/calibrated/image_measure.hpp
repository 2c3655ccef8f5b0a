// What the depth images of a calibrated camera hold, both those that it draws and those that it
// unprojects.
#pragma once

#include <frusta/calibrated_camera.hpp>

#include <numbers>

namespace frusta::detail {

/// The camera's own measure, unless its picture reaches 90 degrees off the axis. There z is 0 along
/// a whole ray, and beyond it z runs backward, so only distance tells near from far.
inline DepthMeasure image_measure_of(const CalibratedCamera& camera) {
    constexpr double right_angle = std::numbers::pi / 2;
    const PreparedLens& lens = camera.internal_lens();
    const bool sees_sideways = lens.fisheye && lens.window.reach >= right_angle * right_angle;
    return sees_sideways ? DepthMeasure::distance : camera.depth_measure();
}

} // namespace frusta::detail
