#include <frusta/lenses.hpp>
#include <frusta/view_plane.hpp>

#include "base/checks.hpp"
#include "camera/apply_conventions.hpp"
#include "camera/basis.hpp"
#include "camera/field_of_view.hpp"
#include "math/vec3_math.hpp"

namespace frusta {

using namespace detail;

namespace {

Error check_window(double size, double distance) {
    if (!is_finite_and_positive(size)) {
        return Error::empty_lens_window;
    }
    return is_finite_and_positive(distance) ? Error::none : Error::invalid_focal_length;
}

/// A size or a distance, computed from `fov` and the other one, which is `given`.
Result<double> checked_length(double computed, double fov, double given, Error if_given_is_bad) {
    if (!is_field_of_view(fov)) {
        return Error::invalid_field_of_view;
    }
    if (!is_finite_and_positive(given)) {
        return if_given_is_bad;
    }
    if (!is_finite_and_positive(computed)) {
        return Error::non_finite_value;
    }
    return computed;
}

} // namespace

Result<Mat4> view_plane_view(const ViewPlaneCamera& camera,
                             const Conventions& conventions) noexcept {
    Vec3 look = {std::cos(camera.azimuth), std::sin(camera.azimuth), 0};
    Vec3 up = {0, 0, 1};
    turn_towards(look, up, camera.elevation);
    const Result<Basis> basis =
        aimed_basis(camera.position, look, camera.up.value_or(up), Handedness::right);
    FRUSTA_CHECK(basis);
    return view_matrix(*basis, conventions);
}

Result<Mat4> view_plane_perspective(const ViewPlaneCamera& camera,
                                    const Conventions& conventions) noexcept {
    for (const double size : {camera.window_width, camera.window_height}) {
        FRUSTA_CHECK(check_window(size, camera.plane_distance));
    }
    return lens_matrix({.x_scale = 2 * camera.plane_distance / camera.window_width,
                        .y_scale = 2 * camera.plane_distance / camera.window_height},
                       camera.z_near, camera.z_far, conventions);
}

Result<Mat4> view_plane_parallel(const ViewPlaneCamera& camera,
                                 const Conventions& conventions) noexcept {
    return orthographic({camera.window_width, camera.window_height, camera.z_near, camera.z_far},
                        conventions);
}

double elevation_from_polar(double polar_angle) noexcept {
    return std::numbers::pi / 2 - polar_angle;
}

Result<double> field_of_view(double size, double distance) noexcept {
    FRUSTA_CHECK(check_window(size, distance));
    const double fov = 2 * std::atan2(size / 2, distance);
    if (!is_field_of_view(fov)) {
        return Error::non_finite_value;
    }
    return fov;
}

Result<double> window_size(double fov, double distance) noexcept {
    return checked_length(2 * std::tan(fov / 2) * distance, fov, distance,
                          Error::invalid_focal_length);
}

Result<double> plane_distance(double fov, double size) noexcept {
    return checked_length(size / (2 * std::tan(fov / 2)), fov, size, Error::empty_lens_window);
}

} // namespace frusta
