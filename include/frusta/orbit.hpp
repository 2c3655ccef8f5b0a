// A camera that circles a target, and where to put it so that a box fills the picture.
#pragma once

#include <frusta/lenses.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// The world has the handedness of the conventions. With both angles 0 the camera is level, and
/// +x points to the picture's right (+y does, if `up` lies along x).
struct Orbit {
    Vec3 target = {};
    double distance = 0;
    double azimuth = 0;   ///< A positive angle carries the camera round to its right.
    double elevation = 0; ///< A positive angle lifts it. It passes smoothly over the poles.
    Vec3 up = {0, 1, 0};  ///< The axis that it circles, of any length.
};

/// The view. `BasisCamera::from_view` tells where its eye is.
FRUSTA_API Result<Mat4> orbit(const Orbit& camera, const Conventions& conventions) noexcept;

/// The picture to fill: `fov_y` and `aspect` are those of a `PerspectiveLens`.
struct FramingOptions {
    double fov_y = 0;
    double aspect = 0;
    /// Room to spare, as a fraction of the box's size. Not negative.
    double margin = 0.05;
};

/// Either lens shows the whole box, whatever the orbit's angles and up are then set to.
struct Framing {
    Orbit orbit = {};
    PerspectiveLens perspective = {};
    CenteredLens orthographic = {};
};

/// Fits the sphere through the box's corners. A box that is one point is given a radius of 1.
FRUSTA_API Result<Framing> frame_box(const Box& box, const FramingOptions& options) noexcept;

} // namespace frusta
