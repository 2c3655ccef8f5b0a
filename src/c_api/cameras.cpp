#include "c_api/handle.hpp"

#include <frusta/cameras.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_basis_camera : Handle<BasisCamera> {};

namespace {

Result<PinholeLens> read_lens(const frusta_pinhole_lens* lens) noexcept {
    FRUSTA_CHECK(check_sized(lens));
    return PinholeLens{lens->fx,     lens->fy,
                       lens->cx,     lens->cy,
                       lens->skew,   lens->width,
                       lens->height, lens->z_near,
                       lens->z_far,  saturated<PixelCenter>(lens->pixel_center)};
}

Result<Basis> read_basis(const frusta_basis* basis) noexcept {
    if (basis == nullptr) {
        return Error::null_pointer;
    }
    return Basis{from_c(basis->position), from_c(basis->right), from_c(basis->up),
                 from_c(basis->look)};
}

frusta_basis basis_of(const BasisCamera* camera) noexcept {
    const Basis& basis = camera->basis();
    return {to_c(basis.position), to_c(basis.right), to_c(basis.up), to_c(basis.look)};
}

Result<frusta_framing> frame_with_lenses(const Box& box, const FramingOptions& options,
                                         const Conventions& conventions) noexcept {
    const Result<Framing> framing = frame_box(box, options);
    FRUSTA_CHECK(framing);
    const auto assemble = [&](const Mat4& converging, const Mat4& parallel) {
        return frusta_framing{to_c(framing->orbit.target), framing->orbit.distance,
                              to_c(converging), to_c(parallel)};
    };
    return attempt(assemble, perspective(framing->perspective, conventions),
                   orthographic(framing->orthographic, conventions));
}

// The C++ names are overloaded, so they cannot be passed as they are.
constexpr auto any_opencv_view = [](const auto&... arguments) { return opencv_view(arguments...); };
constexpr auto any_rotation = [](const auto&... arguments) { return rotation(arguments...); };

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

frusta_error frusta_opencv_view(const frusta_mat4* world_to_camera,
                                const frusta_conventions* conventions, frusta_mat4* out) {
    return call_into(out, any_opencv_view, from_c(world_to_camera), from_c(conventions));
}

frusta_error frusta_opencv_view_from_vectors(frusta_vec3 rvec, frusta_vec3 tvec,
                                             const frusta_conventions* conventions,
                                             frusta_mat4* out) {
    return call_into(out, any_opencv_view, from_c(rvec), from_c(tvec), from_c(conventions));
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

frusta_error frusta_pinhole(const frusta_pinhole_lens* lens, const frusta_conventions* conventions,
                            frusta_mat4* out) {
    return call_into(out, pinhole, read_lens(lens), from_c(conventions));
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
    return call_into(out, any_rotation, from_c(axis), angle);
}

frusta_error frusta_rotation_from_quaternion(double x, double y, double z, double w,
                                             frusta_mat4* out) {
    return call_into(out, any_rotation, Quaternion{x, y, z, w});
}

frusta_error frusta_basis_camera_create(const frusta_basis* basis,
                                        const frusta_conventions* conventions,
                                        const frusta_allocator* allocator,
                                        frusta_basis_camera** out) {
    return create_handle(attempt(BasisCamera::create, read_basis(basis), from_c(conventions)),
                         allocator, out);
}

frusta_error frusta_basis_camera_from_view(const frusta_mat4* view,
                                           const frusta_conventions* conventions,
                                           const frusta_allocator* allocator,
                                           frusta_basis_camera** out) {
    return create_handle(attempt(BasisCamera::from_view, from_c(view), from_c(conventions)),
                         allocator, out);
}

void frusta_basis_camera_destroy(frusta_basis_camera* camera) {
    destroy_handle(camera);
}

frusta_error frusta_basis_camera_yaw(frusta_basis_camera* camera, double angle) {
    return call(&BasisCamera::yaw, object_of(camera), angle);
}

frusta_error frusta_basis_camera_pitch(frusta_basis_camera* camera, double angle) {
    return call(&BasisCamera::pitch, object_of(camera), angle);
}

frusta_error frusta_basis_camera_roll(frusta_basis_camera* camera, double angle) {
    return call(&BasisCamera::roll, object_of(camera), angle);
}

frusta_error frusta_basis_camera_turn(frusta_basis_camera* camera, frusta_vec3 axis, double angle) {
    return call(&BasisCamera::turn, object_of(camera), from_c(axis), angle);
}

frusta_error frusta_basis_camera_move(frusta_basis_camera* camera, double right, double up,
                                      double forward) {
    return call(&BasisCamera::move, object_of(camera), right, up, forward);
}

frusta_error frusta_basis_camera_view(const frusta_basis_camera* camera, frusta_mat4* out) {
    return call_into(out, &BasisCamera::view, object_of(camera));
}

frusta_error frusta_basis_camera_basis(const frusta_basis_camera* camera, frusta_basis* out) {
    return call_into(out, basis_of, object_of(camera));
}
