/* Culling against any convex region: a view, a portal, a selection, or a view's shadow casters. */
#ifndef FRUSTA_C_CONVEX_VOLUME_H
#define FRUSTA_C_CONVEX_VOLUME_H

#include <frusta/c/culling.h>

/* More is FRUSTA_ERROR_TOO_MANY_PLANES. */
enum { FRUSTA_MAX_PLANES = 32 };

/* What lies inside all of its planes. May be shared between threads. */
typedef struct frusta_convex_volume frusta_convex_volume;

/* Normals point inward, and may have any length. `options` and `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_convex_volume_create(const frusta_plane* planes, size_t count,
                                                      const frusta_options* options,
                                                      const frusta_allocator* allocator,
                                                      frusta_convex_volume** out);
/* Gives exactly the frustum's answers, and runs with its options. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_convex_volume_of(const frusta_frustum* frustum,
                                                  const frusta_allocator* allocator,
                                                  frusta_convex_volume** out);
/* Everything that can cast a shadow into `receivers`. `light_direction` is where the light travels.
 */
FRUSTA_C_API frusta_error frusta_convex_volume_casters(const frusta_frustum* receivers,
                                                       frusta_vec3 light_direction,
                                                       const frusta_allocator* allocator,
                                                       frusta_convex_volume** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_convex_volume_destroy(frusta_convex_volume* volume);

/* `room` is the length of `planes`. FRUSTA_MAX_PLANES is always enough. */
FRUSTA_C_API frusta_error frusta_convex_volume_planes(const frusta_convex_volume* volume,
                                                      frusta_plane* planes, size_t room,
                                                      size_t* count);
/* With the backend and the arithmetic settled. */
FRUSTA_C_API frusta_error frusta_convex_volume_options(const frusta_convex_volume* volume,
                                                       frusta_options* out);

/* One FRUSTA_CONTAINMENT_... for each element. `count` is the length of `out`. */
FRUSTA_C_API frusta_error frusta_volume_classify_boxes(const frusta_convex_volume* volume,
                                                       const frusta_boxes* boxes, frusta_bytes out,
                                                       size_t count);
FRUSTA_C_API frusta_error frusta_volume_classify_spheres(const frusta_convex_volume* volume,
                                                         const frusta_spheres* spheres,
                                                         frusta_bytes out, size_t count);
FRUSTA_C_API frusta_error frusta_volume_classify_points(const frusta_convex_volume* volume,
                                                        const frusta_positions* points,
                                                        frusta_bytes out, size_t count);

/* The indices of the elements that are not outside, in order. `room` is the length of `kept`. */
FRUSTA_C_API frusta_error frusta_volume_cull_boxes(const frusta_convex_volume* volume,
                                                   const frusta_boxes* boxes, uint32_t* kept,
                                                   size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_spheres(const frusta_convex_volume* volume,
                                                     const frusta_spheres* spheres, uint32_t* kept,
                                                     size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_points(const frusta_convex_volume* volume,
                                                    const frusta_positions* points, uint32_t* kept,
                                                    size_t room, size_t* count);

/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_volume_cull_boxes_in_pieces(const frusta_convex_volume* volume,
                                                             const frusta_boxes* boxes,
                                                             uint32_t* kept, size_t room,
                                                             frusta_piece_receiver receiver,
                                                             size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_spheres_in_pieces(const frusta_convex_volume* volume,
                                                               const frusta_spheres* spheres,
                                                               uint32_t* kept, size_t room,
                                                               frusta_piece_receiver receiver,
                                                               size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_points_in_pieces(const frusta_convex_volume* volume,
                                                              const frusta_positions* points,
                                                              uint32_t* kept, size_t room,
                                                              frusta_piece_receiver receiver,
                                                              size_t* count);

/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_volume_count_kept_boxes(const frusta_convex_volume* volume,
                                                         const frusta_boxes* boxes, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_count_kept_spheres(const frusta_convex_volume* volume,
                                                           const frusta_spheres* spheres,
                                                           size_t* count);
FRUSTA_C_API frusta_error frusta_volume_count_kept_points(const frusta_convex_volume* volume,
                                                          const frusta_positions* points,
                                                          size_t* count);

#endif
