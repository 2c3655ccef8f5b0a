// The calibrated camera's handle, for the families that take it.
#pragma once

#include "c_api/handle.hpp"

#include <frusta/calibrated_camera.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_calibrated_camera : frusta::c_api::Handle<frusta::CalibratedCamera> {};

namespace frusta::c_api {

Result<RollingShutter> read_shutter(const frusta_rolling_shutter* shutter) noexcept;

} // namespace frusta::c_api
