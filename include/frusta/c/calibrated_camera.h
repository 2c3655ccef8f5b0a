/* A real camera: a calibration with its distortion, from positions to pixels and depths. */
#ifndef FRUSTA_C_CALIBRATED_CAMERA_H
#define FRUSTA_C_CALIBRATED_CAMERA_H

#include <frusta/c/cameras.h>
#include <frusta/c/projection.h>

enum {
    FRUSTA_DISTORTION_MODEL_NONE = 0,               /* No coefficients. */
    FRUSTA_DISTORTION_MODEL_OPENCV = 1,             /* 4, 5, 8, 12 or 14, in OpenCV's order. */
    FRUSTA_DISTORTION_MODEL_FISHEYE = 2,            /* k1 to k4 */
    FRUSTA_DISTORTION_MODEL_THIN_PRISM_FISHEYE = 3, /* k1, k2, p1, p2, k3, k4, sx1, sy1 */
    FRUSTA_DISTORTION_MODEL_FISHEYE624 = 4,         /* k0 to k5, p0, p1, s0 to s3 */
    FRUSTA_DISTORTION_MODEL_FOV = 5,                /* omega */
    FRUSTA_DISTORTION_MODEL_DIVISION = 6,           /* k */
    FRUSTA_DISTORTION_MODEL_UNIFIED = 7,            /* xi, k1, k2, p1, p2 */
    FRUSTA_DISTORTION_MODEL_EXTENDED_UNIFIED = 8,   /* alpha, beta */
    FRUSTA_DISTORTION_MODEL_DOUBLE_SPHERE = 9,      /* xi, alpha */
    FRUSTA_DISTORTION_MODEL_PANORAMA = 10,          /* None: see named_cameras.h. */
    FRUSTA_DISTORTION_MODEL_RANGE_IMAGE = 11        /* None. */
};

/* A lens model and its coefficients: see `frusta::Distortion`. */
typedef struct frusta_distortion {
    uint32_t struct_size;
    uint32_t model;          /* FRUSTA_DISTORTION_MODEL_... */
    size_t count;            /* Of the coefficients. */
    double coefficients[14]; /* As listed for the model. */
} frusta_distortion;

/* A camera as one 3x4 matrix, such as KITTI's `P2`, at any scale. */
typedef struct frusta_projection_matrix {
    uint32_t struct_size;
    uint32_t pixel_center;
    double values[12]; /* Row by row. */
    /* As in a frusta_pinhole_lens. */
    double width, height, z_near, z_far;
} frusta_projection_matrix;

/* How an image has been rotated or mirrored: an orthogonal matrix, row by row. */
typedef struct frusta_image_turn {
    double xx, xy, yx, yy;
} frusta_image_turn;

/* How a camera moves while its image is exposed. Times count from the instant of its pose, and
 * both velocities are in its own frame at that instant. */
typedef struct frusta_rolling_shutter {
    uint32_t struct_size;
    frusta_vec3 velocity;
    frusta_vec3 angular_velocity; /* The axis times radians for each unit of time. */
    double readout_time;          /* From the top edge to the bottom one. It may be negative. */
    double readout_time_across;   /* From the left edge to the right one. */
    double center_time;           /* When the middle of the image is exposed. */
} frusta_rolling_shutter;

/* The pose in a 4x4 extrinsic matrix. Invert a camera-to-world matrix first. */
FRUSTA_C_API frusta_error frusta_pose_from_matrix(const frusta_mat4* world_to_camera,
                                                  frusta_opencv_pose* out);
/* From what `solvePnP` returns. */
FRUSTA_C_API frusta_error frusta_pose_from_rodrigues(frusta_vec3 rvec, frusta_vec3 tvec,
                                                     frusta_opencv_pose* out);

/* A lens, a distortion and a pose: see `frusta::CalibratedCamera`. May be shared between threads.
 *
 * A call whose `out` is a `frusta_calibrated_camera*` overwrites that existing handle, which may be
 * `camera`, and allocates nothing. No other thread may be using `out`. */
typedef struct frusta_calibrated_camera frusta_calibrated_camera;

/* A `z_near` or `z_far` of 0 means no limit. `distortion`, `pose`, `options` and `allocator` may be
 * null. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_create(const frusta_pinhole_lens* lens,
                                                          const frusta_distortion* distortion,
                                                          const frusta_opencv_pose* pose,
                                                          const frusta_options* options,
                                                          const frusta_allocator* allocator,
                                                          frusta_calibrated_camera** out);
/* Splits the matrix into a lens and a pose. `options` and `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_from_projection(
    const frusta_projection_matrix* matrix, const frusta_options* options,
    const frusta_allocator* allocator, frusta_calibrated_camera** out);

/* Which side of a 3x4 matrix's camera is ahead: see `frusta::CameraFront`. */
enum {
    FRUSTA_CAMERA_FRONT_UNSPECIFIED = 0,
    FRUSTA_CAMERA_FRONT_POSITIVE_W = 1,
    FRUSTA_CAMERA_FRONT_RIGHT_HANDED = 2
};
/* For a matrix whose left 3x3 has a negative determinant, which is mirrored or negated.
 * frusta_calibrated_camera_from_projection refuses it, and this is told which side is ahead. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_from_projection_with_front(
    const frusta_projection_matrix* matrix, uint32_t front, const frusta_options* options,
    const frusta_allocator* allocator, frusta_calibrated_camera** out);

/* A new handle, to be the `out` of other calls. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_copy(const frusta_calibrated_camera* camera,
                                                        const frusta_allocator* allocator,
                                                        frusta_calibrated_camera** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_calibrated_camera_destroy(frusta_calibrated_camera* camera);

/* Along the optical axis, as a new camera measures unless it is spherical, or along the ray. */
enum { FRUSTA_DEPTH_MEASURE_Z = 0, FRUSTA_DEPTH_MEASURE_DISTANCE = 1 };

/* Overwrites `out` with the camera in another place, or with other options. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_with_pose(const frusta_calibrated_camera* camera,
                                                             const frusta_opencv_pose* pose,
                                                             frusta_calibrated_camera* out);
FRUSTA_C_API frusta_error
frusta_calibrated_camera_with_options(const frusta_calibrated_camera* camera,
                                      const frusta_options* options, frusta_calibrated_camera* out);
/* A FRUSTA_DEPTH_MEASURE_..., for what it projects and unprojects, or for its depth images. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_with_depth_measure(
    const frusta_calibrated_camera* camera, uint32_t measure, frusta_calibrated_camera* out);
FRUSTA_C_API frusta_error frusta_calibrated_camera_with_image_measure(
    const frusta_calibrated_camera* camera, uint32_t measure, frusta_calibrated_camera* out);
/* The camera of the image after `cv::resize` to this size. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_resized(const frusta_calibrated_camera* camera,
                                                           double width, double height,
                                                           frusta_calibrated_camera* out);
/* The camera of a part of the image, which starts `left` and `top` pixels in. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_cropped(const frusta_calibrated_camera* camera,
                                                           double left, double top, double width,
                                                           double height,
                                                           frusta_calibrated_camera* out);
/* After `cv::warpAffine` with this matrix, row by row. `count` is 6 or 9. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_warped(const frusta_calibrated_camera* camera,
                                                          const double* matrix, size_t count,
                                                          double width, double height,
                                                          frusta_calibrated_camera* out);
/* Replaces the turn, and changes nothing else. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_with_image_turn(
    const frusta_calibrated_camera* camera, const frusta_image_turn* turn,
    frusta_calibrated_camera* out);
/* The camera turns by at most a radian between its pose and any pixel. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_with_rolling_shutter(
    const frusta_calibrated_camera* camera, const frusta_rolling_shutter* shutter,
    frusta_calibrated_camera* out);

/* A new projector that shows the same picture, if the camera neither distorts nor moves. A limit of
 * 0 is the lens's own. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_projector(const frusta_calibrated_camera* camera,
                                                             const frusta_conventions* conventions,
                                                             double z_near, double z_far,
                                                             const frusta_allocator* allocator,
                                                             frusta_projector** out);

/* The part of its warps that its lens does not hold. */
FRUSTA_C_API frusta_error
frusta_calibrated_camera_image_turn(const frusta_calibrated_camera* camera, frusta_image_turn* out);
/* With the times of its own image, after any warp. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_rolling_shutter(
    const frusta_calibrated_camera* camera, frusta_rolling_shutter* out);
/* The pose at the time of this pixel. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_pose_at(const frusta_calibrated_camera* camera,
                                                           double x, double y,
                                                           frusta_opencv_pose* out);
/* As it stands now, after any resizing, cropping or warp. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_lens(const frusta_calibrated_camera* camera,
                                                        frusta_pinhole_lens* out);
FRUSTA_C_API frusta_error
frusta_calibrated_camera_distortion(const frusta_calibrated_camera* camera, frusta_distortion* out);
FRUSTA_C_API frusta_error frusta_calibrated_camera_pose(const frusta_calibrated_camera* camera,
                                                        frusta_opencv_pose* out);
/* A FRUSTA_DEPTH_MEASURE_... */
FRUSTA_C_API frusta_error
frusta_calibrated_camera_depth_measure(const frusta_calibrated_camera* camera, uint32_t* out);
/* What its depth images hold: its depth measure, but distances if it was created with a picture
 * that reaches 90 degrees off the axis. Cropping and resizing keep it. */
FRUSTA_C_API frusta_error
frusta_calibrated_camera_image_measure(const frusta_calibrated_camera* camera, uint32_t* out);
/* With the backend and the arithmetic settled. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_options(const frusta_calibrated_camera* camera,
                                                           frusta_options* out);
/* Where the camera is in the world. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_position(const frusta_calibrated_camera* camera,
                                                            frusta_vec3* out);

/* As frusta_project. A point outside the field in which the lens is one-to-one has
 * FRUSTA_FLAG_BEHIND. */
FRUSTA_C_API frusta_error frusta_calibrated_project(const frusta_calibrated_camera* camera,
                                                    const frusta_positions* positions,
                                                    const frusta_screen_points* out,
                                                    frusta_summary* summary);
/* As frusta_project_visible. */
FRUSTA_C_API frusta_error frusta_calibrated_project_visible(const frusta_calibrated_camera* camera,
                                                            const frusta_positions* positions,
                                                            double margin,
                                                            const frusta_visible_points* out,
                                                            size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_calibrated_project_visible_in_pieces(
    const frusta_calibrated_camera* camera, const frusta_positions* positions, double margin,
    const frusta_visible_points* out, frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_calibrated_count_visible(const frusta_calibrated_camera* camera,
                                                          const frusta_positions* positions,
                                                          double margin, size_t* count);

#endif
