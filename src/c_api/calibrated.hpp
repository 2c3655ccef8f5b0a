// The calibrated camera's handle, for the families that take it.
#pragma once

#include "c_api/handle.hpp"

#include <frusta/calibrated_camera.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_calibrated_camera : frusta::c_api::Handle<frusta::CalibratedCamera> {};
