// The one place where Conventions shape a camera's matrices. Cameras and lenses describe
// themselves by right, up and distance ahead, and become matrices here.
#pragma once

#include "math/conventions.hpp"

#include <frusta/basis_camera.hpp>

namespace frusta::detail {

/// Clip z / w on the two planes.
struct PlaneDepths {
    double at_near = 0;
    double at_far = 0;
};
PlaneDepths plane_depths(const Conventions& conventions);

Result<Mat4> view_matrix(const Basis& basis, const Conventions& conventions);

enum class LensKind : std::uint8_t { perspective, orthographic };

/// The picture spans -1 to 1, rightward and upward. A point's place in it is
/// `(x_scale x + skew y + x_shift, y_scale y + y_shift)`, where perspective has first divided x
/// and y by the distance.
struct Optics {
    LensKind kind = LensKind::perspective;
    double x_scale = 0;
    double y_scale = 0;
    double x_shift = 0;
    double y_shift = 0;
    double skew = 0;
};

Error check_planes(LensKind kind, double z_near, double z_far);

Result<Mat4> lens_matrix(const Optics& optics, double z_near, double z_far,
                         const Conventions& conventions);

} // namespace frusta::detail
