// Making and changing a CalibratedCamera.
#include <frusta/calibrated_camera.hpp>

#include "base/checks.hpp"
#include "camera/distortion.hpp"
#include "camera/poses.hpp"
#include "kernels/dispatch.hpp"
#include "math/clip_space.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/image_measure.hpp"
#include "ops/calibrated/motion.hpp"

#include <limits>

namespace frusta {

using namespace detail;

Result<CalibratedCamera> CalibratedCamera::create(const PinholeLens& lens,
                                                  const Distortion& distortion,
                                                  const OpenCvPose& pose,
                                                  const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    CalibratedCamera camera;
    FRUSTA_CHECK(resolved, prepare_distortion(distortion, camera.prepared_), camera.set_pose(pose));
    camera.options_ = *resolved;
    camera.distortion_ = distortion;
    const bool has_axis = camera.prepared_.family != LensFamily::spherical;
    const Result<CalibratedCamera> made =
        camera.with_lens(lens, has_axis ? DepthMeasure::z : DepthMeasure::distance);
    FRUSTA_CHECK(made);
    return sees_sideways(*made) ? made->with_image_measure(DepthMeasure::distance) : made;
}

Result<CalibratedCamera> CalibratedCamera::from_projection(const ProjectionMatrix& matrix,
                                                           const Options& options) noexcept {
    const Result<LensAndPose> parts = split_projection(matrix);
    FRUSTA_CHECK(parts);
    return create(parts->lens, {}, parts->pose, options);
}

// The pose is used as given, not tidied, so that the pixels are those of the user's own tools.
Error CalibratedCamera::set_pose(const OpenCvPose& pose) noexcept {
    FRUSTA_CHECK(opencv_view(pose, {}));
    FRUSTA_CHECK(
        unless(largest_magnitude(pose.translation) < clip_limit, Error::non_finite_matrix));
    pose_ = pose;
    position_ = Vec3{} - rotated_by(inverse_rotation(pose), pose.translation);

    frame_.origin[0] = static_cast<float>(position_.x);
    frame_.origin[1] = static_cast<float>(position_.y);
    frame_.origin[2] = static_cast<float>(position_.z);
    const Vec3 rounding = Vec3{frame_.origin[0], frame_.origin[1], frame_.origin[2]} - position_;
    for (std::size_t row = 0; row < 3; ++row) {
        const double* const axis = pose.rotation + 3 * row;
        for (std::size_t column = 0; column < 3; ++column) {
            frame_.rows[row][column] = static_cast<float>(axis[column]);
        }
        frame_.rows[row][3] = static_cast<float>(dot({axis[0], axis[1], axis[2]}, rounding));
    }
    return Error::none;
}

Result<CalibratedCamera> CalibratedCamera::with_lens(const PinholeLens& lens,
                                                     DepthMeasure measure) const noexcept {
    CalibratedCamera camera = *this;
    FRUSTA_CHECK(prepare_intrinsics(lens, turn_, measure, camera.prepared_));
    camera.lens_ = lens;
    camera.measure_ = measure;
    return camera;
}

Result<CalibratedCamera> CalibratedCamera::with_pose(const OpenCvPose& pose) const noexcept {
    CalibratedCamera camera = *this;
    FRUSTA_CHECK(camera.set_pose(pose));
    return camera;
}

Result<CalibratedCamera> CalibratedCamera::with_options(const Options& options) const noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    CalibratedCamera camera = *this;
    camera.options_ = *resolved;
    return camera;
}

Result<CalibratedCamera> CalibratedCamera::with_depth_measure(DepthMeasure measure) const noexcept {
    return with_lens(lens_, measure);
}

Result<CalibratedCamera> CalibratedCamera::with_image_measure(DepthMeasure measure) const noexcept {
    FRUSTA_CHECK(check_enums(measure));
    CalibratedCamera camera = *this;
    camera.image_measure_ = measure;
    return camera;
}

Result<CalibratedCamera>
CalibratedCamera::with_rolling_shutter(const RollingShutter& shutter) const noexcept {
    FRUSTA_CHECK(check_shutter(shutter));
    CalibratedCamera camera = *this;
    camera.shutter_ = shutter;
    const Vec3 times = {shutter.readout_time, shutter.readout_time_across, shutter.center_time};
    camera.moves_ =
        largest_magnitude(times) >= std::numeric_limits<double>::min() &&
        largest_magnitude(shutter.velocity) + largest_magnitude(shutter.angular_velocity) != 0;
    return camera;
}

Result<OpenCvPose> CalibratedCamera::pose_at(double x, double y) const noexcept {
    FRUSTA_CHECK(unless(is_finite({x, y, 0}) && largest_magnitude({x, y, 0}) < clip_limit,
                        Error::non_finite_value));
    const double time = time_of_pixel(*this, x, y);
    const Vec3 back = -time * shutter_.angular_velocity;
    OpenCvPose pose;
    for (std::size_t i = 0; i < 3; ++i) {
        const double* const column = pose_.rotation + i;
        const Vec3 axis = turned_by(back, {column[0], column[3], column[6]});
        pose.rotation[i] = axis.x;
        pose.rotation[i + 3] = axis.y;
        pose.rotation[i + 6] = axis.z;
    }
    pose.translation = turned_by(back, pose_.translation - time * shutter_.velocity);
    return pose;
}

Result<CalibratedCamera> CalibratedCamera::with_image_turn(const ImageTurn& turn) const noexcept {
    const Vec3 first = {turn.xx, turn.xy, 0};
    const Vec3 second = {turn.yx, turn.yy, 0};
    FRUSTA_CHECK(unless(is_finite(first) && is_finite(second), Error::non_finite_matrix));
    const Vec3 faults = {dot(first, first) - 1, dot(second, second) - 1, dot(first, second)};
    FRUSTA_CHECK(unless(is_finite(faults) && largest_magnitude(faults) < 0x1p-20,
                        Error::basis_not_orthonormal));
    CalibratedCamera camera = *this;
    camera.turn_ = turn;
    return camera.with_lens(lens_, measure_);
}

// A pixel p goes to `matrix * (p - pivot, 1) + pivot`.
Result<CalibratedCamera> CalibratedCamera::followed(const double* matrix, double pivot,
                                                    double width, double height) const noexcept {
    const double a = matrix[0];
    const double b = matrix[1];
    const double c = matrix[3];
    const double d = matrix[4];
    const double determinant = a * d - b * c;
    FRUSTA_CHECK(unless(std::abs(determinant) > 0x1p-40 * (std::abs(a * d) + std::abs(b * c)),
                        Error::singular_matrix));
    CalibratedCamera camera = *this;
    PinholeLens lens = lens_;
    lens.cx = a * (lens_.cx - pivot) + b * (lens_.cy - pivot) + matrix[2] + pivot;
    lens.cy = c * (lens_.cx - pivot) + d * (lens_.cy - pivot) + matrix[5] + pivot;
    lens.width = width;
    lens.height = height;

    // The matrix times the old lens is a new lens times a turn, whose rows are `right` and `down`.
    const Vec3 u_row = {a * lens_.fx, a * lens_.skew + b * lens_.fy, 0};
    const Vec3 v_row = {c * lens_.fx, c * lens_.skew + d * lens_.fy, 0};
    const Result<Vec3> down = direction_of(v_row);
    FRUSTA_CHECK(unless(down.has_value(), Error::invalid_focal_length));
    const Vec3 right = (determinant > 0 ? 1.0 : -1.0) * Vec3{down->y, -down->x, 0};
    lens.fx = dot(u_row, right);
    lens.skew = dot(u_row, *down);
    lens.fy = dot(v_row, *down);
    const Vec3 columns[] = {{turn_.xx, turn_.yx, 0}, {turn_.xy, turn_.yy, 0}};
    camera.turn_ = {dot(right, columns[0]), dot(right, columns[1]), dot(*down, columns[0]),
                    dot(*down, columns[1])};
    const Result<CalibratedCamera> made = camera.with_lens(lens, measure_);
    FRUSTA_CHECK(made);

    // Time has a gradient over the image, which the inverse of the matrix carries along.
    RollingShutter shutter = shutter_;
    const double old_per_x = shutter.readout_time_across / lens_.width;
    const double old_per_y = shutter.readout_time / lens_.height;
    const double per_x = (d * old_per_x - c * old_per_y) / determinant;
    const double per_y = (a * old_per_y - b * old_per_x) / determinant;
    const double corner = image_edge(lens) - pivot;
    shutter.readout_time_across = per_x * width;
    shutter.readout_time = per_y * height;
    shutter.center_time +=
        per_x * (corner + width / 2 - matrix[2]) + per_y * (corner + height / 2 - matrix[5]) -
        old_per_x * (corner + lens_.width / 2) - old_per_y * (corner + lens_.height / 2);
    return made->with_rolling_shutter(shutter);
}

Result<CalibratedCamera> CalibratedCamera::warped(std::span<const double> matrix, double width,
                                                  double height) const noexcept {
    FRUSTA_CHECK(unless(matrix.size() == 6 || matrix.size() == 9, Error::count_mismatch),
                 unless(matrix.data() != nullptr, Error::null_pointer));
    for (const double value : matrix) {
        FRUSTA_CHECK(
            unless(std::isfinite(value) && std::abs(value) <= 0x1p60, Error::non_finite_matrix));
    }
    if (matrix.size() == 9) { // An inverse, or a product of several, has rounding in its last row.
        const Vec3 faults = {matrix[6] * lens_.width, matrix[7] * lens_.height, matrix[8] - 1};
        FRUSTA_CHECK(unless(largest_magnitude(faults) <= 0x1p-22, Error::matrix_not_affine));
    }
    return followed(matrix.data(), image_edge(lens_) + 0.5, width, height);
}

Result<CalibratedCamera> CalibratedCamera::resized(double width, double height) const noexcept {
    FRUSTA_CHECK(unless(is_finite_and_positive(width) && is_finite_and_positive(height),
                        Error::invalid_image_size));
    const double matrix[] = {width / lens_.width, 0, 0, 0, height / lens_.height, 0};
    // The image's corner stays where it is, and that is not where pixels are counted from.
    return followed(matrix, image_edge(lens_), width, height);
}

Result<CalibratedCamera> CalibratedCamera::cropped(double left, double top, double width,
                                                   double height) const noexcept {
    const double matrix[] = {1, 0, -left, 0, 1, -top};
    return followed(matrix, 0, width, height);
}

} // namespace frusta
