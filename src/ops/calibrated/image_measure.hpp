// Which measure tells near from far in the picture of a calibrated camera.
#pragma once

#include <frusta/calibrated_camera.hpp>

namespace frusta::detail {

/// Whether the picture reaches 90 degrees off the axis. There z is 0 along a whole ray, and beyond
/// it z runs backward.
inline bool sees_sideways(const CalibratedCamera& camera) {
    return camera.internal_lens().sees_sideways;
}

/// What the pixels of a `PointImage` hold. If its depths are to be z all the same, reading the
/// image makes them so.
inline DepthMeasure nearness_measure_of(const CalibratedCamera& camera) {
    return sees_sideways(camera) ? DepthMeasure::distance : camera.image_measure();
}

} // namespace frusta::detail
