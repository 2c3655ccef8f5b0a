/* Projection, transformation and the way back. Handles may be shared between threads. */
#ifndef FRUSTA_C_PROJECTION_H
#define FRUSTA_C_PROJECTION_H

#include <frusta/c/buffers.h>
#include <frusta/c/geometry.h>
#include <frusta/c/options.h>

/* Why a vertex cannot be seen. Sides are named for the picture as seen. */
enum {
    FRUSTA_FLAG_LEFT = 0x01,
    FRUSTA_FLAG_RIGHT = 0x02,
    FRUSTA_FLAG_BOTTOM = 0x04,
    FRUSTA_FLAG_TOP = 0x08,
    FRUSTA_FLAG_TOO_NEAR = 0x10,
    FRUSTA_FLAG_TOO_FAR = 0x20,
    FRUSTA_FLAG_BEHIND = 0x40,
    FRUSTA_FLAG_INVALID = 0x80
};

/* The OR and the AND of the flags. Without a flags output they are 0xFF and 0. */
typedef struct frusta_summary {
    uint8_t any, all;
} frusta_summary;

/* The summary of both sets of vertices. */
FRUSTA_C_API frusta_summary frusta_summary_merge(frusta_summary a, frusta_summary b);

/* A matrix and a viewport, checked and bound to a backend. May be shared between threads. */
typedef struct frusta_projector frusta_projector;

/* `matrix` takes positions to clip space. `options` and `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_projector_create(const frusta_mat4* matrix,
                                                  const frusta_viewport* viewport,
                                                  const frusta_conventions* conventions,
                                                  const frusta_options* options,
                                                  const frusta_allocator* allocator,
                                                  frusta_projector** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_projector_destroy(frusta_projector* projector);

/* Overwrites the existing handle `out` with `projector` times `model`, and allocates nothing. No
 * other thread may be using `out`. */
FRUSTA_C_API frusta_error frusta_projector_with_model(const frusta_projector* projector,
                                                      const frusta_mat4* model,
                                                      frusta_projector* out);

/* As it was given, times any model. */
FRUSTA_C_API frusta_error frusta_projector_matrix(const frusta_projector* projector,
                                                  frusta_mat4* out);
/* As they were given. */
FRUSTA_C_API frusta_error frusta_projector_viewport(const frusta_projector* projector,
                                                    frusta_viewport* out);
FRUSTA_C_API frusta_error frusta_projector_conventions(const frusta_projector* projector,
                                                       frusta_conventions* out);
/* What was chosen: never FRUSTA_BACKEND_AUTOMATIC or FRUSTA_ARITHMETIC_FASTEST. */
FRUSTA_C_API frusta_error frusta_projector_options(const frusta_projector* projector,
                                                   frusta_options* out);
FRUSTA_C_API frusta_error frusta_projector_backend(const frusta_projector* projector,
                                                   uint32_t* out);
FRUSTA_C_API frusta_error frusta_projector_arithmetic(const frusta_projector* projector,
                                                      uint32_t* out);

/* One screen point for each position. `summary` may be null. */
FRUSTA_C_API frusta_error frusta_project(const frusta_projector* projector,
                                         const frusta_positions* positions,
                                         const frusta_screen_points* out, frusta_summary* summary);

/* Only the points that are visible, or within `margin` pixels of the viewport's sides, in order. */
FRUSTA_C_API frusta_error frusta_project_visible(const frusta_projector* projector,
                                                 const frusta_positions* positions, double margin,
                                                 const frusta_visible_points* out, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_project_visible_in_pieces(
    const frusta_projector* projector, const frusta_positions* positions, double margin,
    const frusta_visible_points* out, frusta_piece_receiver receiver, size_t* count);
/* The exact room that frusta_project_visible needs. */
FRUSTA_C_API frusta_error frusta_count_visible(const frusta_projector* projector,
                                               const frusta_positions* positions, double margin,
                                               size_t* count);

/* `matrix * (x, y, z, 1)`. In each of the transforms, `options` may be null. */
FRUSTA_C_API frusta_error frusta_transform_to_clip(const frusta_mat4* matrix,
                                                   const frusta_positions* positions,
                                                   const frusta_clip_points* out,
                                                   const frusta_options* options);
/* The same for an affine matrix, whose last row is (0, 0, 0, 1). */
FRUSTA_C_API frusta_error frusta_transform(const frusta_mat4* matrix,
                                           const frusta_positions* positions,
                                           const frusta_points* out, const frusta_options* options);
FRUSTA_C_API frusta_error frusta_transform_to_doubles(const frusta_mat4* matrix,
                                                      const frusta_positions* positions,
                                                      const frusta_double_points* out,
                                                      const frusta_options* options);

/* With yes, results have length 1, and a zero vector stays zero. */
enum { FRUSTA_NORMALIZE_NO = 0, FRUSTA_NORMALIZE_YES = 1 };

/* By an affine matrix without its translation. */
FRUSTA_C_API frusta_error frusta_transform_directions(const frusta_mat4* matrix,
                                                      const frusta_positions* directions,
                                                      const frusta_points* out, uint32_t normalize,
                                                      const frusta_options* options);
/* By the inverse transpose of an affine matrix. Pass the one that moves the positions. */
FRUSTA_C_API frusta_error frusta_transform_normals(const frusta_mat4* matrix,
                                                   const frusta_positions* normals,
                                                   const frusta_points* out, uint32_t normalize,
                                                   const frusta_options* options);

/* From the near plane to the far one. `direction` has length 1, and `length` may be infinite. */
typedef struct frusta_ray {
    frusta_vec3 origin, direction;
    double length;
} frusta_ray;

/* From window coordinates to positions and rays. May be shared between threads. */
typedef struct frusta_unprojector frusta_unprojector;

/* The inverse of the projector made from the same arguments, or of `projector`. `options` and
 * `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_unprojector_create(const frusta_mat4* matrix,
                                                    const frusta_viewport* viewport,
                                                    const frusta_conventions* conventions,
                                                    const frusta_options* options,
                                                    const frusta_allocator* allocator,
                                                    frusta_unprojector** out);
FRUSTA_C_API frusta_error frusta_unprojector_of(const frusta_projector* projector,
                                                const frusta_allocator* allocator,
                                                frusta_unprojector** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_unprojector_destroy(frusta_unprojector* unprojector);

/* `window` holds x, y and depth. */
FRUSTA_C_API frusta_error frusta_unproject(const frusta_unprojector* unprojector,
                                           const frusta_positions* window,
                                           const frusta_points* out);
FRUSTA_C_API frusta_error frusta_unproject_to_doubles(const frusta_unprojector* unprojector,
                                                      const frusta_positions* window,
                                                      const frusta_double_points* out);
/* One point for each pixel of a depth buffer, row by row. A stride of 0 means no gaps. */
FRUSTA_C_API frusta_error frusta_unproject_image(const frusta_unprojector* unprojector,
                                                 const float* depths, size_t width, size_t height,
                                                 size_t row_stride_bytes, const frusta_points* out);
FRUSTA_C_API frusta_error frusta_unproject_image_to_doubles(const frusta_unprojector* unprojector,
                                                            const float* depths, size_t width,
                                                            size_t height, size_t row_stride_bytes,
                                                            const frusta_double_points* out);
/* One point, in double. */
FRUSTA_C_API frusta_error frusta_unproject_point(const frusta_unprojector* unprojector, double x,
                                                 double y, double depth, frusta_vec3* out);
/* Add 0.5 to a pixel's index to get its centre. */
FRUSTA_C_API frusta_error frusta_pick_ray(const frusta_unprojector* unprojector, double x, double y,
                                          frusta_ray* out);

#endif
