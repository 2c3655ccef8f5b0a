#include <frusta/model.hpp>
#include <frusta/pinhole.hpp>

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "camera/basis.hpp"
#include "math/matrix_checks.hpp"
#include "math/view_geometry.hpp"

namespace frusta {

using namespace detail;

Result<Mat4> pinhole(const PinholeLens& lens, const Conventions& conventions) noexcept {
    FRUSTA_CHECK(check_enums(lens.pixel_center));
    if (!is_finite_and_positive(lens.fx) || !is_finite_and_positive(lens.fy)) {
        return Error::invalid_focal_length;
    }
    if (!is_finite_and_positive(lens.width) || !is_finite_and_positive(lens.height)) {
        return Error::invalid_image_size;
    }
    const double to_window = lens.pixel_center == PixelCenter::integer ? 0.5 : 0;
    // A calibration's y and v point down, so the vertical shift and the skew change sign.
    return lens_matrix({.x_scale = 2 * lens.fx / lens.width,
                        .y_scale = 2 * lens.fy / lens.height,
                        .x_shift = 2 * (lens.cx + to_window) / lens.width - 1,
                        .y_shift = 1 - 2 * (lens.cy + to_window) / lens.height,
                        .skew = -2 * lens.skew / lens.width},
                       lens.z_near, lens.z_far, conventions);
}

Result<Mat4> opencv_view(const OpenCvPose& pose, const Conventions& conventions) noexcept {
    Mat4 world_to_camera = translation(pose.translation);
    for (std::size_t i = 0; i < 9; ++i) {
        world_to_camera(i / 3, i % 3) = pose.rotation[i];
    }
    return opencv_view(world_to_camera, conventions);
}

// The pose is used as given, not tidied, so that the pixels are those of the user's own tools.
Result<Mat4> opencv_view(const Mat4& world_to_camera, const Conventions& conventions) noexcept {
    FRUSTA_CHECK(check_affine(world_to_camera));
    const Basis in_world = {.right = gradient_of_row(world_to_camera, 0),
                            .up = -1 * gradient_of_row(world_to_camera, 1),
                            .look = gradient_of_row(world_to_camera, 2)};
    if (!is_orthonormal(in_world)) {
        return Error::basis_not_orthonormal;
    }
    const Result<Mat4> camera_to_view =
        view_matrix({.right = {1, 0, 0}, .up = {0, -1, 0}, .look = {0, 0, 1}}, conventions);
    FRUSTA_CHECK(camera_to_view);
    return *camera_to_view * without_rounding_in_last_row(world_to_camera);
}

Result<Mat4> opencv_view(const Vec3& rvec, const Vec3& tvec,
                         const Conventions& conventions) noexcept {
    if (!is_finite(rvec) || !is_finite(tvec)) {
        return Error::non_finite_value;
    }
    const double angle = length(rvec);
    const Result<Mat4> turn = angle == 0 ? Mat4::identity() : rotation(rvec, angle);
    FRUSTA_CHECK(turn);
    return opencv_view(translation(tvec) * *turn, conventions);
}

} // namespace frusta
