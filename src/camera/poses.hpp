// Poses, and the lens and pose that a 3x4 matrix holds.
#pragma once

#include <frusta/pinhole.hpp>

namespace frusta::detail {

/// From the world to the camera.
Mat4 matrix_of_pose(const OpenCvPose& pose);

/// The rotation's true inverse. Its transpose would be off by as much as the pose was rounded.
/// The pose has been checked.
Mat4 inverse_rotation(const OpenCvPose& pose);

/// The upper left 3x3 times `v`.
Vec3 rotated_by(const Mat4& matrix, const Vec3& v);

struct LensAndPose {
    PinholeLens lens;
    OpenCvPose pose;
};

Result<LensAndPose> split_projection(const ProjectionMatrix& matrix);

} // namespace frusta::detail
