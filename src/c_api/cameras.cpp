// Views, lenses and model matrices.
#include "c_api/call.hpp"

#include <frusta/cameras.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<frusta_framing> frame_with_lenses(const Box& box, const FramingOptions& options,
                                         const Conventions& conventions) noexcept {
    const Result<Framing> framing = frame_box(box, options);
    FRUSTA_CHECK(framing);
    const auto with_lenses = [&](const Mat4& converging, const Mat4& parallel) {
        return frusta_framing{to_c(framing->orbit.target), framing->orbit.distance,
                              to_c(converging), to_c(parallel)};
    };
    return attempt(with_lenses, perspective(framing->perspective, conventions),
                   orthographic(framing->orthographic, conventions));
}

frusta_lens_check lens_check_to_c(const LensCheck& check) noexcept {
    const auto bit = [](bool is_set, std::uint32_t value) { return is_set ? value : 0; };
    const std::uint32_t faults = bit(check.transposed, FRUSTA_LENS_TRANSPOSED) |
                                 bit(check.wrong_handedness, FRUSTA_LENS_WRONG_HANDEDNESS) |
                                 bit(check.wrong_depth_range, FRUSTA_LENS_WRONG_DEPTH_RANGE) |
                                 bit(check.wrong_reversed_depth, FRUSTA_LENS_WRONG_REVERSED_DEPTH) |
                                 bit(check.wrong_clip_y, FRUSTA_LENS_WRONG_CLIP_Y) |
                                 bit(check.mirrored_x, FRUSTA_LENS_MIRRORED_X) |
                                 bit(check.wrong_planes, FRUSTA_LENS_WRONG_PLANES);
    return {sizeof(frusta_lens_check), faults, message(check), to_c(check.found)};
}

} // namespace

frusta_error frusta_look_at(frusta_vec3 eye, frusta_vec3 target, frusta_vec3 up,
                            const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, look_at, from_c(eye), from_c(target), from_c(up), from_c(conventions));
}

frusta_error frusta_look_along(frusta_vec3 eye, frusta_vec3 direction, frusta_vec3 up,
                               const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, look_along, from_c(eye), from_c(direction), from_c(up),
                     from_c(conventions));
}

frusta_error frusta_orbit(frusta_vec3 target, double distance, double azimuth, double elevation,
                          frusta_vec3 up, const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, orbit, Orbit{from_c(target), distance, azimuth, elevation, from_c(up)},
                     from_c(conventions));
}

frusta_error frusta_view_plane_view(frusta_vec3 position, double azimuth, double elevation,
                                    const frusta_vec3* up, const frusta_conventions* conventions,
                                    frusta_mat4* out) {
    ViewPlaneCamera camera{from_c(position), azimuth, elevation};
    if (up != nullptr) {
        camera.up = from_c(*up);
    }
    return call_into(out, view_plane_view, camera, from_c(conventions));
}

double frusta_elevation_from_polar(double polar_angle) {
    return elevation_from_polar(polar_angle);
}

frusta_error frusta_opencv_view_from_pose(const frusta_opencv_pose* pose,
                                          const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(opencv_view), from_c(pose), from_c(conventions));
}

frusta_error frusta_opencv_view(const frusta_mat4* world_to_camera,
                                const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(opencv_view), from_c(world_to_camera),
                     from_c(conventions));
}

frusta_error frusta_opencv_view_from_vectors(frusta_vec3 rvec, frusta_vec3 tvec,
                                             const frusta_conventions* conventions,
                                             frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(opencv_view), from_c(rvec), from_c(tvec),
                     from_c(conventions));
}

frusta_error frusta_perspective(double fov_y, double aspect, double z_near, double z_far,
                                const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, perspective, PerspectiveLens{fov_y, aspect, z_near, z_far},
                     from_c(conventions));
}

frusta_error frusta_perspective_from_angles(double fov_x, double fov_y, double z_near, double z_far,
                                            const frusta_conventions* conventions,
                                            frusta_mat4* out) {
    return call_into(out, perspective_from_angles, AngleLens{fov_x, fov_y, z_near, z_far},
                     from_c(conventions));
}

frusta_error frusta_perspective_from_size(double width, double height, double z_near, double z_far,
                                          const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, perspective_from_size, CenteredLens{width, height, z_near, z_far},
                     from_c(conventions));
}

frusta_error frusta_perspective_off_center(double left, double right, double bottom, double top,
                                           double z_near, double z_far,
                                           const frusta_conventions* conventions,
                                           frusta_mat4* out) {
    return call_into(out, perspective_off_center,
                     OffCenterLens{left, right, bottom, top, z_near, z_far}, from_c(conventions));
}

frusta_error frusta_orthographic(double width, double height, double z_near, double z_far,
                                 const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, orthographic, CenteredLens{width, height, z_near, z_far},
                     from_c(conventions));
}

frusta_error frusta_orthographic_off_center(double left, double right, double bottom, double top,
                                            double z_near, double z_far,
                                            const frusta_conventions* conventions,
                                            frusta_mat4* out) {
    return call_into(out, orthographic_off_center,
                     OffCenterLens{left, right, bottom, top, z_near, z_far}, from_c(conventions));
}

frusta_error frusta_view_plane_perspective(double plane_distance, double width, double height,
                                           double z_near, double z_far,
                                           const frusta_conventions* conventions,
                                           frusta_mat4* out) {
    const ViewPlaneCamera camera{.plane_distance = plane_distance,
                                 .window_width = width,
                                 .window_height = height,
                                 .z_near = z_near,
                                 .z_far = z_far};
    return call_into(out, view_plane_perspective, camera, from_c(conventions));
}

frusta_error frusta_view_plane_parallel(double width, double height, double z_near, double z_far,
                                        const frusta_conventions* conventions, frusta_mat4* out) {
    const ViewPlaneCamera camera{
        .window_width = width, .window_height = height, .z_near = z_near, .z_far = z_far};
    return call_into(out, view_plane_parallel, camera, from_c(conventions));
}

frusta_error frusta_field_of_view(double size, double distance, double* out) {
    return call_into(out, field_of_view, size, distance);
}

frusta_error frusta_window_size(double fov, double distance, double* out) {
    return call_into(out, window_size, fov, distance);
}

frusta_error frusta_plane_distance(double fov, double size, double* out) {
    return call_into(out, plane_distance, fov, size);
}

frusta_error frusta_check_lens(const frusta_mat4* lens, double z_near, double z_far,
                               const frusta_conventions* conventions, frusta_lens_check* out) {
    return call_into(
        out, lens_check_to_c,
        attempt(check_lens, from_c(lens), LensPlanes{z_near, z_far}, from_c(conventions)));
}

frusta_error frusta_pinhole(const frusta_pinhole_lens* lens, const frusta_conventions* conventions,
                            frusta_mat4* out) {
    return call_into(out, pinhole, from_c(lens), from_c(conventions));
}

frusta_error frusta_frame_box(frusta_vec3 min_corner, frusta_vec3 max_corner, double fov_y,
                              double aspect, double margin, const frusta_conventions* conventions,
                              frusta_framing* out) {
    return call_into(out, frame_with_lenses, Box{from_c(min_corner), from_c(max_corner)},
                     FramingOptions{fov_y, aspect, margin}, from_c(conventions));
}

frusta_error frusta_translation(frusta_vec3 offset, frusta_mat4* out) {
    return call_into(out, translation, from_c(offset));
}

frusta_error frusta_scaling(frusta_vec3 factors, frusta_mat4* out) {
    return call_into(out, scaling, from_c(factors));
}

frusta_error frusta_rotation(frusta_vec3 axis, double angle, frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(rotation), from_c(axis), angle);
}

frusta_error frusta_rotation_from_quaternion(double x, double y, double z, double w,
                                             frusta_mat4* out) {
    return call_into(out, FRUSTA_OVERLOADED(rotation), Quaternion{x, y, z, w});
}
