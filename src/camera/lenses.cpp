#include <frusta/lenses.hpp>

#include "camera/apply_conventions.hpp"
#include "camera/field_of_view.hpp"
#include "math/vec3_math.hpp"

namespace frusta {

using namespace detail;

namespace {

double cotangent_of_half(double angle) {
    return 1 / std::tan(angle / 2);
}

Result<Mat4> through_window(LensKind kind, const OffCenterLens& lens,
                            const Conventions& conventions) {
    const double width = lens.right - lens.left;
    const double height = lens.top - lens.bottom;
    if (!is_finite_and_positive(std::abs(width)) || !is_finite_and_positive(std::abs(height))) {
        return Error::empty_lens_window;
    }
    const double distance = kind == LensKind::perspective ? lens.z_near : 1;
    return lens_matrix({.kind = kind,
                        .x_scale = 2 * distance / width,
                        .y_scale = 2 * distance / height,
                        .x_shift = -(lens.right + lens.left) / width,
                        .y_shift = -(lens.top + lens.bottom) / height},
                       lens.z_near, lens.z_far, conventions);
}

Result<Mat4> through_window(LensKind kind, const CenteredLens& lens,
                            const Conventions& conventions) {
    if (lens.width < 0 || lens.height < 0) {
        return Error::empty_lens_window;
    }
    const double x = lens.width / 2;
    const double y = lens.height / 2;
    return through_window(kind, OffCenterLens{-x, x, -y, y, lens.z_near, lens.z_far}, conventions);
}

} // namespace

Result<Mat4> perspective(const PerspectiveLens& lens, const Conventions& conventions) noexcept {
    if (!is_field_of_view(lens.fov_y)) {
        return Error::invalid_field_of_view;
    }
    if (!is_finite_and_positive(lens.aspect)) {
        return Error::invalid_aspect;
    }
    const double y_scale = cotangent_of_half(lens.fov_y);
    return lens_matrix({.x_scale = y_scale / lens.aspect, .y_scale = y_scale}, lens.z_near,
                       lens.z_far, conventions);
}

Result<Mat4> perspective_from_angles(const AngleLens& lens,
                                     const Conventions& conventions) noexcept {
    if (!is_field_of_view(lens.fov_x) || !is_field_of_view(lens.fov_y)) {
        return Error::invalid_field_of_view;
    }
    return lens_matrix(
        {.x_scale = cotangent_of_half(lens.fov_x), .y_scale = cotangent_of_half(lens.fov_y)},
        lens.z_near, lens.z_far, conventions);
}

Result<Mat4> perspective_from_size(const CenteredLens& lens,
                                   const Conventions& conventions) noexcept {
    return through_window(LensKind::perspective, lens, conventions);
}

Result<Mat4> perspective_off_center(const OffCenterLens& lens,
                                    const Conventions& conventions) noexcept {
    return through_window(LensKind::perspective, lens, conventions);
}

Result<Mat4> orthographic(const CenteredLens& lens, const Conventions& conventions) noexcept {
    return through_window(LensKind::orthographic, lens, conventions);
}

Result<Mat4> orthographic_off_center(const OffCenterLens& lens,
                                     const Conventions& conventions) noexcept {
    return through_window(LensKind::orthographic, lens, conventions);
}

} // namespace frusta
