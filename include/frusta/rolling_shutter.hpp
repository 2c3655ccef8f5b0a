// A camera that moves while its rows are exposed, one after another.
#pragma once

#include <frusta/vec3.hpp>

namespace frusta {

/// Times count from the instant at which the camera has its pose. At time t it has gone
/// `velocity * t` in a straight line, and has turned by `angular_velocity * t`. Both are given in
/// the camera's own frame at time 0: x to the right, y down and z forward, as it was calibrated.
///
/// A pixel that lies the shares `x` and `y` of the way across and down the image has the time
/// `center_time + (y - 0.5) * readout_time + (x - 0.5) * readout_time_across`. Beyond the image,
/// no time is earlier than the image's first, or later than its last.
struct RollingShutter {
    Vec3 velocity = {};         ///< In the units of the pose, for each unit of time.
    Vec3 angular_velocity = {}; ///< The axis times radians for each unit of time, as a gyro gives.
    /// From the image's top edge to its bottom edge. Negative if the bottom row comes first.
    double readout_time = 0;
    /// The same from the left edge to the right, for a sensor on its side or a spinning LiDAR.
    double readout_time_across = 0;
    /// When the image's middle is exposed. For a pose at the top row, it is `readout_time / 2`.
    double center_time = 0;
};

} // namespace frusta
