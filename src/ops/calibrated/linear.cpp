// The Projector of a CalibratedCamera whose lens is linear.
#include <frusta/calibrated_camera.hpp>

#include "base/checks.hpp"
#include "camera/poses.hpp"

#include <limits>

namespace frusta {

using namespace detail;

Result<Projector> CalibratedCamera::projector(const Conventions& conventions, double z_near,
                                              double z_far) const noexcept {
    const bool is_linear = !prepared_.wide && !prepared_.warp.bends && !prepared_.tilted;
    FRUSTA_CHECK(unless(is_linear && !moves(), Error::camera_not_linear));
    PinholeLens lens = lens_;
    lens.z_near = z_near != 0 ? z_near : lens.z_near;
    lens.z_far = z_far != 0 ? z_far : lens.z_far;
    if (lens.z_far == 0) {
        lens.z_far = std::numeric_limits<double>::infinity();
    }
    Mat4 turn = Mat4::identity();
    turn(0, 0) = turn_.xx;
    turn(0, 1) = turn_.xy;
    turn(1, 0) = turn_.yx;
    turn(1, 1) = turn_.yy;
    const Result<Mat4> projection = pinhole(lens, conventions);
    const Result<Mat4> axes = opencv_view(OpenCvPose{}, conventions);
    FRUSTA_CHECK(projection, axes);
    return Projector::create(*projection * (*axes * turn * matrix_of_pose(pose_)),
                             Viewport::sized(lens.width, lens.height), conventions, options_);
}

} // namespace frusta
