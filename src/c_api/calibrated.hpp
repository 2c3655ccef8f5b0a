// The calibrated camera's handle, for the families that take it.
#pragma once

#include "c_api/handle.hpp"

#include <frusta/calibrated_camera.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_calibrated_camera : frusta::c_api::Handle<frusta::CalibratedCamera> {};

namespace frusta::c_api {

Result<RollingShutter> read_shutter(const frusta_rolling_shutter* shutter) noexcept;

inline Result<OpenCvPose> pose_or_identity(const frusta_opencv_pose* pose) noexcept {
    return pose == nullptr ? OpenCvPose{} : from_c(pose);
}

} // namespace frusta::c_api
