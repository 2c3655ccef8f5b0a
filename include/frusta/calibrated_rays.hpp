// The way back through a real lens: from pixels to rays, to points, and to another camera's pixels.
//
// A pixel has a ray if some point of the lens's field lands on it, whether or not it is in the
// image. One that has none is marked, never guessed. Near and far limits play no part here.
// A call with two cameras runs with the options of the one whose pixels it starts from.
#pragma once

#include <frusta/calibrated_camera.hpp>

namespace frusta {

/// Borrowed pixel coordinates, of equal sizes.
struct PixelList {
    Strided<const float> x = {};
    Strided<const float> y = {};

    /// x, y, x, y, ... as in an array of `cv::Point2f`.
    static PixelList packed(const float* first, std::size_t count) noexcept {
        return {{first, count, 2 * sizeof(float)},
                {detail::advance(first, sizeof(float)), count, 2 * sizeof(float)}};
    }
};

/// Borrowed room for pixel coordinates. A default-constructed member is skipped.
struct MappedPixels {
    Strided<float> x = {};
    Strided<float> y = {};

    /// x, y, x, y, ... as in an array of `cv::Point2f`, or a map of type `CV_32FC2`.
    static MappedPixels packed(float* first, std::size_t count) noexcept {
        return {detail::component(first, 0, count, 2 * sizeof(float), 2),
                detail::component(first, 1, count, 2 * sizeof(float), 2)};
    }
};

/// For each pixel, the direction in the world from `camera.position()`, of length 1, or NaNs.
/// If the camera moves, the ray starts where `pose_at` puts it.
FRUSTA_API Result<void> pixel_rays(const CalibratedCamera& camera, const PixelList& pixels,
                                   const Points& directions) noexcept;

/// The inverse of `camera.project`: `pixels` holds x, y and depth. A point is NaNs if its pixel has
/// no ray, or if no point on that ray has its depth, as with a depth of 0.
FRUSTA_API Result<void> unproject(const CalibratedCamera& camera, const Positions& pixels,
                                  const Points& out) noexcept;
FRUSTA_API Result<void> unproject(const CalibratedCamera& camera, const Positions& pixels,
                                  const DoublePoints& out) noexcept;

/// Where `to` sees the direction that `from` sees at each pixel, or NaN. The cameras' rotations
/// count, but not their positions.
FRUSTA_API Result<void> map_pixels(const CalibratedCamera& from, const CalibratedCamera& to,
                                   const PixelList& pixels, const MappedPixels& out) noexcept;

/// The maps with which `cv::remap` turns an image from `source` into one from `target`: row by row,
/// one element for each pixel of `target`. As there, pixel centres are at integers. A pixel that
/// `source` cannot see through its lens gets -1, which is outside any image.
FRUSTA_API Result<void> remap_maps(const CalibratedCamera& source, const CalibratedCamera& target,
                                   const MappedPixels& maps) noexcept;

} // namespace frusta
