// Calibrated cameras, as computer vision describes them: x right, y down, z forward.
// They show the same picture under all conventions.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// Where a calibration puts the centre of the top left pixel.
enum class PixelCenter : std::uint8_t {
    integer = 0, ///< At (0, 0), as OpenCV does. Window coordinates are then (u + 0.5, v + 0.5).
    half = 1,    ///< At (0.5, 0.5), as frusta does. Window coordinates are then (u, v).
};
template <>
inline constexpr auto detail::last_value<PixelCenter> = PixelCenter::half;

/// `u = (fx x + skew y) / z + cx` and `v = fy y / z + cy`, in pixels, with v growing down the
/// picture. There is no distortion. Use it with `Viewport::sized(width, height)`.
struct PinholeLens {
    double fx = 0;
    double fy = 0;
    double cx = 0;
    double cy = 0;
    double skew = 0;
    /// Of the image that was calibrated, in pixels.
    double width = 0;
    double height = 0;
    double z_near = 0;                               ///< Along the optical axis.
    double z_far = 0;                                ///< May be infinite.
    PixelCenter pixel_center = PixelCenter::integer; ///< Where `cx` and `cy` are measured from.
};

/// The projection matrix of a calibration. Its view is `opencv_view`.
FRUSTA_API Result<Mat4> pinhole(const PinholeLens& lens, const Conventions& conventions) noexcept;

/// How a picture has been rotated or mirrored: an orthogonal matrix, row by row. It takes the
/// distorted x / z and y / z to those that a `PinholeLens` then scales and offsets.
struct ImageTurn {
    double xx = 1;
    double xy = 0;
    double yx = 0;
    double yy = 1;

    /// Exact, with no tolerance.
    constexpr bool operator==(const ImageTurn&) const noexcept = default;
};

/// What a depth means, in the units of the pose.
enum class DepthMeasure : std::uint8_t {
    z = 0,        ///< Along the optical axis. Negative where a fisheye sees behind itself.
    distance = 1, ///< Along the ray.
};
template <>
inline constexpr auto detail::last_value<DepthMeasure> = DepthMeasure::distance;

/// Which side of a 3x4 matrix's camera is ahead. The two rules differ if the determinant of its
/// left 3x3 is negative: such a matrix is either mirrored or negated, and does not say which.
enum class CameraFront : std::uint8_t {
    unspecified = 0, ///< Where the rules differ, that is `Error::ambiguous_front`.
    positive_w = 1, ///< Where the last row is positive: for a flipped image or a left-handed world.
    right_handed = 2, ///< The side that needs no mirror: for a matrix that may have either sign.
};
template <>
inline constexpr auto detail::last_value<CameraFront> = CameraFront::right_handed;

/// A camera as one 3x4 matrix, such as KITTI's `P2`, at any scale.
struct ProjectionMatrix {
    double values[12] = {}; ///< Row by row.
    /// As in a `PinholeLens`.
    double width = 0;
    double height = 0;
    double z_near = 0;
    double z_far = 0;
    PixelCenter pixel_center = PixelCenter::integer;
    CameraFront front = CameraFront::unspecified; ///< Needed only if the matrix mirrors.
};

/// From the world to the camera: `camera = rotation * world + translation`. From a left-handed
/// world, the rotation mirrors.
struct OpenCvPose {
    double rotation[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1}; ///< Row by row; orthonormal to within 2e-3.
    Vec3 translation = {};                            ///< Not the camera's position.
};

/// The pose in a 4x4 extrinsic matrix. Invert a camera-to-world matrix first.
FRUSTA_API Result<OpenCvPose> pose_from_matrix(const Mat4& world_to_camera) noexcept;

/// The pose that `solvePnP` returns: `rvec` is the axis of rotation times its angle.
FRUSTA_API Result<OpenCvPose> pose_from_rodrigues(const Vec3& rvec, const Vec3& tvec) noexcept;

/// The view for a pinhole lens.
FRUSTA_API Result<Mat4> opencv_view(const OpenCvPose& pose,
                                    const Conventions& conventions) noexcept;

/// The same from a 4x4 extrinsic matrix. Invert a camera-to-world matrix first.
FRUSTA_API Result<Mat4> opencv_view(const Mat4& world_to_camera,
                                    const Conventions& conventions) noexcept;

/// The same from what `solvePnP` returns: `rvec` is the axis of rotation times its angle.
FRUSTA_API Result<Mat4> opencv_view(const Vec3& rvec, const Vec3& tvec,
                                    const Conventions& conventions) noexcept;

} // namespace frusta
