// From a calibration to the constants that the kernels take.
#pragma once

#include <frusta/detail/prepared_lens.hpp>
#include <frusta/distortion.hpp>
#include <frusta/pinhole.hpp>

namespace frusta::detail {

/// Sets the warp with its field, the tilt and the family of lens. This is the slow part.
Error prepare_distortion(const Distortion& distortion, PreparedLens& prepared);

/// Sets all the rest, after `prepare_distortion`.
Error prepare_intrinsics(const PinholeLens& lens, const ImageTurn& turn, DepthMeasure measure,
                         PreparedLens& prepared);

/// The image, and `margin` pixels around it. With no margin, what is in it can index the image.
LensWindow lens_window(const PinholeLens& lens, const PreparedLens& prepared, double margin);

/// The angle off the axis, in radians, within which everything in the window lies.
double angle_of_reach(const PreparedLens& prepared);

/// Where the image starts, in the calibration's own coordinates.
inline double image_edge(const PinholeLens& lens) {
    return lens.pixel_center == PixelCenter::integer ? -0.5 : 0;
}

} // namespace frusta::detail
