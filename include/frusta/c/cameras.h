/* Views, lenses and model matrices: `clip = lens * view * model * point`. */
#ifndef FRUSTA_C_CAMERAS_H
#define FRUSTA_C_CAMERAS_H

#include <frusta/c/geometry.h>
#include <frusta/c/options.h>

/* Views */

/* A view from `eye`. `up` may have any length, but must not lie along the line of sight. */
FRUSTA_C_API frusta_error frusta_look_at(frusta_vec3 eye, frusta_vec3 target, frusta_vec3 up,
                                         const frusta_conventions* conventions, frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_look_along(frusta_vec3 eye, frusta_vec3 direction, frusta_vec3 up,
                                            const frusta_conventions* conventions,
                                            frusta_mat4* out);
/* A positive azimuth carries the camera round to its right, and a positive elevation lifts it. */
FRUSTA_C_API frusta_error frusta_orbit(frusta_vec3 target, double distance, double azimuth,
                                       double elevation, frusta_vec3 up,
                                       const frusta_conventions* conventions, frusta_mat4* out);
/* In a right-handed world with z up. `up` is a hint, and may be null. */
FRUSTA_C_API frusta_error frusta_view_plane_view(frusta_vec3 position, double azimuth,
                                                 double elevation, const frusta_vec3* up,
                                                 const frusta_conventions* conventions,
                                                 frusta_mat4* out);
/* The elevation of a direction that is `polar_angle` away from +z. */
FRUSTA_C_API double frusta_elevation_from_polar(double polar_angle);

/* From the world to the camera: `camera = rotation * world + translation`. */
typedef struct frusta_opencv_pose {
    double rotation[9];      /* Row by row; orthonormal to within 2e-3. */
    frusta_vec3 translation; /* Not the camera's position. */
} frusta_opencv_pose;

/* The view for a pinhole lens. */
FRUSTA_C_API frusta_error frusta_opencv_view_from_pose(const frusta_opencv_pose* pose,
                                                       const frusta_conventions* conventions,
                                                       frusta_mat4* out);
/* The same from a world-to-camera matrix, and from what `solvePnP` returns. */
FRUSTA_C_API frusta_error frusta_opencv_view(const frusta_mat4* world_to_camera,
                                             const frusta_conventions* conventions,
                                             frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_opencv_view_from_vectors(frusta_vec3 rvec, frusta_vec3 tvec,
                                                          const frusta_conventions* conventions,
                                                          frusta_mat4* out);

/* Lenses */

/* A lens, as `frusta::perspective` and its kin make it. `z_near` and `z_far` are distances in front
 * of the eye, and `z_far` may be infinite. Angles are full angles; sizes and edges are on the near
 * plane, in view space. */
FRUSTA_C_API frusta_error frusta_perspective(double fov_y, double aspect, double z_near,
                                             double z_far, const frusta_conventions* conventions,
                                             frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_perspective_from_angles(double fov_x, double fov_y, double z_near,
                                                         double z_far,
                                                         const frusta_conventions* conventions,
                                                         frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_perspective_from_size(double width, double height, double z_near,
                                                       double z_far,
                                                       const frusta_conventions* conventions,
                                                       frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_perspective_off_center(double left, double right, double bottom,
                                                        double top, double z_near, double z_far,
                                                        const frusta_conventions* conventions,
                                                        frusta_mat4* out);
/* A parallel lens, with its size or its edges in view space. Both distances are finite. */
FRUSTA_C_API frusta_error frusta_orthographic(double width, double height, double z_near,
                                              double z_far, const frusta_conventions* conventions,
                                              frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_orthographic_off_center(double left, double right, double bottom,
                                                         double top, double z_near, double z_far,
                                                         const frusta_conventions* conventions,
                                                         frusta_mat4* out);
/* The lenses for frusta_view_plane_view. The window's size is on a plane at `plane_distance`. */
FRUSTA_C_API frusta_error frusta_view_plane_perspective(double plane_distance, double width,
                                                        double height, double z_near, double z_far,
                                                        const frusta_conventions* conventions,
                                                        frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_view_plane_parallel(double width, double height, double z_near,
                                                     double z_far,
                                                     const frusta_conventions* conventions,
                                                     frusta_mat4* out);

/* Each from the other two: `size = 2 distance tan(fov / 2)`. */
FRUSTA_C_API frusta_error frusta_field_of_view(double size, double distance, double* out);
FRUSTA_C_API frusta_error frusta_window_size(double fov, double distance, double* out);
FRUSTA_C_API frusta_error frusta_plane_distance(double fov, double size, double* out);

/* The centre of the top left pixel: at (0, 0) as in OpenCV, or at (0.5, 0.5). */
enum { FRUSTA_PIXEL_CENTER_INTEGER = 0, FRUSTA_PIXEL_CENTER_HALF = 1 };

/* `u = (fx x + skew y) / z + cx` and `v = fy y / z + cy`, in an image of `width` by `height`. */
typedef struct frusta_pinhole_lens {
    uint32_t struct_size;
    uint32_t pixel_center; /* FRUSTA_PIXEL_CENTER_... */
    /* As in `frusta::PinholeLens`. */
    double fx, fy, cx, cy, skew, width, height, z_near, z_far;
} frusta_pinhole_lens;

/* The projection matrix of a calibration. Its view is frusta_opencv_view. */
FRUSTA_C_API frusta_error frusta_pinhole(const frusta_pinhole_lens* lens,
                                         const frusta_conventions* conventions, frusta_mat4* out);

/* Orbit `target` at `distance`, and either lens shows the whole box from every side. */
typedef struct frusta_framing {
    frusta_vec3 target;
    double distance;
    frusta_mat4 perspective, orthographic;
} frusta_framing;

/* `margin` is room to spare, as a fraction of the box's size. */
FRUSTA_C_API frusta_error frusta_frame_box(frusta_vec3 min_corner, frusta_vec3 max_corner,
                                           double fov_y, double aspect, double margin,
                                           const frusta_conventions* conventions,
                                           frusta_framing* out);

/* Model matrices */

/* A model matrix that moves, or that scales along each axis. */
FRUSTA_C_API frusta_error frusta_translation(frusta_vec3 offset, frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_scaling(frusta_vec3 factors, frusta_mat4* out);
/* A positive angle about +z takes +x towards +y. An axis or a quaternion may have any length but
 * zero. */
FRUSTA_C_API frusta_error frusta_rotation(frusta_vec3 axis, double angle, frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_rotation_from_quaternion(double x, double y, double z, double w,
                                                          frusta_mat4* out);

/* A camera that flies freely. Only one thread may use it while it is changed. */
typedef struct frusta_basis_camera frusta_basis_camera;

/* A position, and the directions of the picture's right, its top and the line of sight. */
typedef struct frusta_basis {
    frusta_vec3 position, right, up, look;
} frusta_basis;

/* From orthonormal axes, or from a view: see `frusta::BasisCamera`. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_basis_camera_create(const frusta_basis* basis,
                                                     const frusta_conventions* conventions,
                                                     const frusta_allocator* allocator,
                                                     frusta_basis_camera** out);
FRUSTA_C_API frusta_error frusta_basis_camera_from_view(const frusta_mat4* view,
                                                        const frusta_conventions* conventions,
                                                        const frusta_allocator* allocator,
                                                        frusta_basis_camera** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_basis_camera_destroy(frusta_basis_camera* camera);

/* Positive angles turn it to its right, raise its line of sight, and tip its top to its right. */
FRUSTA_C_API frusta_error frusta_basis_camera_yaw(frusta_basis_camera* camera, double angle);
FRUSTA_C_API frusta_error frusta_basis_camera_pitch(frusta_basis_camera* camera, double angle);
FRUSTA_C_API frusta_error frusta_basis_camera_roll(frusta_basis_camera* camera, double angle);
/* On the spot, about an axis of the world. */
FRUSTA_C_API frusta_error frusta_basis_camera_turn(frusta_basis_camera* camera, frusta_vec3 axis,
                                                   double angle);
/* Along its own axes. */
FRUSTA_C_API frusta_error frusta_basis_camera_move(frusta_basis_camera* camera, double right,
                                                   double up, double forward);
/* The camera as it stands now. */
FRUSTA_C_API frusta_error frusta_basis_camera_view(const frusta_basis_camera* camera,
                                                   frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_basis_camera_basis(const frusta_basis_camera* camera,
                                                    frusta_basis* out);

#endif
