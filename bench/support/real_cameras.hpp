// The scene's camera, with real lenses.
#pragma once

#include "buffer.hpp"

#include <frusta/calibrated_camera.hpp>

namespace bench {

/// Made up, but of the size that wide lenses have. OpenCV's model takes its first `count`.
frusta::Distortion opencv_distortion(std::size_t count);
frusta::Distortion fisheye_distortion();

/// Where the scene's camera is, and with an image of the viewport's size.
frusta::CalibratedCamera make_real_camera(const frusta::Distortion& distortion,
                                          const frusta::Options& options);

/// Millimetres, with a tenth of them holes.
Buffer<std::uint16_t> make_depths(std::size_t count);

} // namespace bench
