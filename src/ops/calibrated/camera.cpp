// Making and changing a CalibratedCamera.
#include <frusta/calibrated_camera.hpp>

#include "base/checks.hpp"
#include "camera/distortion.hpp"
#include "camera/poses.hpp"
#include "kernels/dispatch.hpp"
#include "math/clip_space.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/image_measure.hpp"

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
    const Result<CalibratedCamera> made = camera.with_lens(lens, DepthMeasure::z);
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
    FRUSTA_CHECK(prepare_intrinsics(lens, measure, camera.prepared_));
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

Result<CalibratedCamera> CalibratedCamera::resized(double width, double height) const noexcept {
    FRUSTA_CHECK(unless(is_finite_and_positive(width) && is_finite_and_positive(height),
                        Error::invalid_image_size));
    const double across = width / lens_.width;
    const double down = height / lens_.height;
    // The image's corner stays where it is, and that is not where pixels are counted from.
    const double edge = image_edge(lens_);
    PinholeLens lens = lens_;
    lens.fx *= across;
    lens.skew *= across;
    lens.fy *= down;
    lens.cx = (lens.cx - edge) * across + edge;
    lens.cy = (lens.cy - edge) * down + edge;
    lens.width = width;
    lens.height = height;
    return with_lens(lens, measure_);
}

Result<CalibratedCamera> CalibratedCamera::cropped(double left, double top, double width,
                                                   double height) const noexcept {
    PinholeLens lens = lens_;
    lens.cx -= left;
    lens.cy -= top;
    lens.width = width;
    lens.height = height;
    return with_lens(lens, measure_);
}

} // namespace frusta
