/* Culling boxes and spheres against the view volume. */
#ifndef FRUSTA_C_CULLING_H
#define FRUSTA_C_CULLING_H

#include <frusta/c/projection.h>

/* Outside and inside are certain; crossing is everything else. */
enum {
    FRUSTA_CONTAINMENT_OUTSIDE = 0,
    FRUSTA_CONTAINMENT_CROSSING = 1,
    FRUSTA_CONTAINMENT_INSIDE = 2
};

/* The view volume of a matrix. May be shared between threads. */
typedef struct frusta_frustum frusta_frustum;

/* `matrix` takes positions to clip space. `options` and `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_frustum_create(const frusta_mat4* matrix,
                                                const frusta_conventions* conventions,
                                                const frusta_options* options,
                                                const frusta_allocator* allocator,
                                                frusta_frustum** out);
/* For a projector's matrix, conventions and options. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_frustum_of(const frusta_projector* projector,
                                            const frusta_allocator* allocator,
                                            frusta_frustum** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_frustum_destroy(frusta_frustum* frustum);

/* `dot(normal, p) + offset` is the distance of p from the plane, positive inside. */
typedef struct frusta_plane {
    frusta_vec3 normal;
    double offset;
} frusta_plane;

/* Left, right, bottom, top, near and far. */
FRUSTA_C_API frusta_error frusta_frustum_planes(const frusta_frustum* frustum, frusta_plane out[6]);
/* Corner i is on the right if bit 0 of i is set, at the top if bit 1 is, and far if bit 2 is. */
FRUSTA_C_API frusta_error frusta_frustum_corners(const frusta_frustum* frustum, frusta_vec3 out[8]);
/* With the backend and the arithmetic settled. */
FRUSTA_C_API frusta_error frusta_frustum_options(const frusta_frustum* frustum,
                                                 frusta_options* out);

/* Axis-aligned boxes. The two have equal counts. */
typedef struct frusta_boxes {
    uint32_t struct_size;
    const frusta_positions* min_corners;
    const frusta_positions* max_corners;
} frusta_boxes;

/* Borrowed spheres. A radius counts by its magnitude. */
typedef struct frusta_spheres {
    uint32_t struct_size;
    const frusta_positions* centers;
    const float* radii;         /* One for each centre. */
    size_t radius_stride_bytes; /* 0 means no gaps. */
} frusta_spheres;

/* One FRUSTA_CONTAINMENT_... for each volume. `count` is the length of `out`. */
FRUSTA_C_API frusta_error frusta_classify_boxes(const frusta_frustum* frustum,
                                                const frusta_boxes* boxes, frusta_bytes out,
                                                size_t count);
FRUSTA_C_API frusta_error frusta_classify_spheres(const frusta_frustum* frustum,
                                                  const frusta_spheres* spheres, frusta_bytes out,
                                                  size_t count);

/* The indices of the volumes that are not outside, in order. `room` is the length of `kept`. */
FRUSTA_C_API frusta_error frusta_cull_boxes(const frusta_frustum* frustum,
                                            const frusta_boxes* boxes, uint32_t* kept, size_t room,
                                            size_t* count);
FRUSTA_C_API frusta_error frusta_cull_spheres(const frusta_frustum* frustum,
                                              const frusta_spheres* spheres, uint32_t* kept,
                                              size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_cull_boxes_in_pieces(const frusta_frustum* frustum,
                                                      const frusta_boxes* boxes, uint32_t* kept,
                                                      size_t room, frusta_piece_receiver receiver,
                                                      size_t* count);
FRUSTA_C_API frusta_error frusta_cull_spheres_in_pieces(const frusta_frustum* frustum,
                                                        const frusta_spheres* spheres,
                                                        uint32_t* kept, size_t room,
                                                        frusta_piece_receiver receiver,
                                                        size_t* count);

/* The exact room that culling needs. */
FRUSTA_C_API frusta_error frusta_count_kept_boxes(const frusta_frustum* frustum,
                                                  const frusta_boxes* boxes, size_t* count);
FRUSTA_C_API frusta_error frusta_count_kept_spheres(const frusta_frustum* frustum,
                                                    const frusta_spheres* spheres, size_t* count);

/* The box around the finite positions. With none, its minimum is above its maximum. `options` may
 * be null. */
FRUSTA_C_API frusta_error frusta_bounds_of(const frusta_positions* positions,
                                           const frusta_options* options, frusta_box* out);

/* One FRUSTA_CONTAINMENT_... for each point. One that is not finite is outside. */
FRUSTA_C_API frusta_error frusta_classify_points(const frusta_frustum* frustum,
                                                 const frusta_positions* points, frusta_bytes out,
                                                 size_t count);
/* The indices of the points that are not outside, in order. `room` is the length of `kept`. */
FRUSTA_C_API frusta_error frusta_cull_points(const frusta_frustum* frustum,
                                             const frusta_positions* points, uint32_t* kept,
                                             size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_cull_points_in_pieces(const frusta_frustum* frustum,
                                                       const frusta_positions* points,
                                                       uint32_t* kept, size_t room,
                                                       frusta_piece_receiver receiver,
                                                       size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_kept_points(const frusta_frustum* frustum,
                                                   const frusta_positions* points, size_t* count);

#endif
