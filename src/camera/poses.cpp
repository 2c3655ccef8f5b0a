#include "camera/poses.hpp"

#include "base/checks.hpp"
#include "math/view_geometry.hpp"

#include <frusta/model.hpp>

namespace frusta {
namespace detail {

Mat4 matrix_of_pose(const OpenCvPose& pose) {
    Mat4 matrix = translation(pose.translation);
    for (std::size_t i = 0; i < 9; ++i) {
        matrix(i / 3, i % 3) = pose.rotation[i];
    }
    return matrix;
}

Mat4 inverse_rotation(const OpenCvPose& pose) {
    const Mat4 matrix = matrix_of_pose(pose);
    const auto row = [&](std::size_t i) { return gradient_of_row(matrix, i % 3); };
    const double determinant = dot(row(0), cross(row(1), row(2)));
    Mat4 inverted = Mat4::identity();
    for (std::size_t column = 0; column < 3; ++column) {
        const Vec3 axis = cross(row(column + 1), row(column + 2)) / determinant;
        inverted(0, column) = axis.x;
        inverted(1, column) = axis.y;
        inverted(2, column) = axis.z;
    }
    return inverted;
}

Vec3 rotated_by(const Mat4& matrix, const Vec3& v) {
    return {dot(gradient_of_row(matrix, 0), v), dot(gradient_of_row(matrix, 1), v),
            dot(gradient_of_row(matrix, 2), v)};
}

// An RQ decomposition, by Gram-Schmidt from the last row up.
Result<LensAndPose> split_projection(const ProjectionMatrix& matrix) {
    const double* const p = matrix.values;
    FRUSTA_CHECK(unless(std::all_of(p, p + 12, [](double v) { return std::isfinite(v); }),
                        Error::non_finite_matrix));
    Vec3 rows[] = {{p[0], p[1], p[2]}, {p[4], p[5], p[6]}, {p[8], p[9], p[10]}};
    const double largest = std::max(
        {largest_magnitude(rows[0]), largest_magnitude(rows[1]), largest_magnitude(rows[2])});
    FRUSTA_CHECK(unless(largest > 0, Error::singular_matrix));
    for (Vec3& row : rows) {
        row = row / largest;
    }
    const double determinant = dot(rows[0], cross(rows[1], rows[2]));
    const double if_orthogonal =
        portable_length(rows[0]) * portable_length(rows[1]) * portable_length(rows[2]);
    FRUSTA_CHECK(unless(std::abs(determinant) > 0x1p-40 * if_orthogonal, Error::singular_matrix));

    FRUSTA_CHECK(check_enums(matrix.front),
                 unless(determinant > 0 || matrix.front != CameraFront::unspecified,
                        Error::ambiguous_front));
    const bool mirrors = determinant < 0 && matrix.front == CameraFront::positive_w;

    // The scale at which the last row gives depth.
    const double scale = std::copysign(portable_length(rows[2]), mirrors ? 1.0 : determinant);
    const Vec3 u_row = rows[0] / scale;
    const Vec3 v_row = rows[1] / scale;
    const Vec3 last_column = Vec3{p[3], p[7], p[11]} / largest / scale;
    FRUSTA_CHECK(unless(is_finite(last_column), Error::non_finite_matrix));

    const Vec3 ahead = rows[2] / scale;
    const Result<Vec3> down = direction_of(across(v_row, ahead));
    FRUSTA_CHECK(unless(down.has_value(), Error::singular_matrix));
    const Vec3 right = mirrors ? cross(ahead, *down) : cross(*down, ahead);
    const PinholeLens lens = {dot(u_row, right),  dot(v_row, *down), dot(u_row, ahead),
                              dot(v_row, ahead),  dot(u_row, *down), matrix.width,
                              matrix.height,      matrix.z_near,     matrix.z_far,
                              matrix.pixel_center};
    FRUSTA_CHECK(unless(lens.fx > 0 && lens.fy > 0, Error::singular_matrix));

    const double z = last_column.z;
    const double y = (last_column.y - lens.cy * z) / lens.fy;
    const double x = (last_column.x - lens.skew * y - lens.cx * z) / lens.fx;
    return LensAndPose{
        lens,
        {{right.x, right.y, right.z, down->x, down->y, down->z, ahead.x, ahead.y, ahead.z},
         {x, y, z}}};
}

} // namespace detail

Result<OpenCvPose> pose_from_matrix(const Mat4& world_to_camera) noexcept {
    FRUSTA_CHECK(opencv_view(world_to_camera, {}));
    OpenCvPose pose;
    for (std::size_t i = 0; i < 9; ++i) {
        pose.rotation[i] = world_to_camera(i / 3, i % 3);
    }
    pose.translation = {world_to_camera(0, 3), world_to_camera(1, 3), world_to_camera(2, 3)};
    return pose;
}

Result<OpenCvPose> pose_from_rodrigues(const Vec3& rvec, const Vec3& tvec) noexcept {
    const Result<Mat4> view = opencv_view(rvec, tvec, {});
    FRUSTA_CHECK(view);
    // That view has y up and z backward.
    return pose_from_matrix(scaling({1, -1, -1}) * *view);
}

} // namespace frusta
