// One camera's depth image, as another camera sees it.
#pragma once

#include <frusta/depth_unprojector.hpp>
#include <frusta/point_image.hpp>

namespace frusta {

/// Which neighbours are one surface, and how the sensor's pixels are numbered.
struct RegisterOptions {
    /// Neighbours whose depths differ by no more than this fraction are one surface, however rough.
    /// Larger differences are one too where they continue a slope. Raise it for a very noisy
    /// sensor.
    double roughness = 0.02;

    /// Added to each pixel's number, to tell apart the sensors in one image. With the size of the
    /// depth image, at most 2^32 - 1.
    std::size_t first_index = 0;
};

/// Adds the surface that `depth` measures to `image`, as `camera` sees it. Each pixel of `depth` is
/// a patch that fills it, and that meets its neighbours unless a step in depth parts them. A pixel
/// of `image` gets the nearest patch at its centre: the depth there, by `camera.image_measure()`,
/// and the index `row * width + column` of the sensor's pixel.
///
/// It runs with the options of the sensor's camera. `camera` must have the size of `image`, or it
/// is `Error::image_mismatch`.
FRUSTA_API Result<void> register_depth(const DepthUnprojector& sensor, const SensorDepth& depth,
                                       const CalibratedCamera& camera, PointImage& image,
                                       const RegisterOptions& options = {}) noexcept;

} // namespace frusta
