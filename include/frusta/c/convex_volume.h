/* Culling against any convex region: a view, a portal, a selection, or a view's shadow casters. */
#ifndef FRUSTA_C_CONVEX_VOLUME_H
#define FRUSTA_C_CONVEX_VOLUME_H

#include <frusta/c/culling.h>

enum { FRUSTA_MAX_PLANES = 32 };

/* May be shared between threads. */
typedef struct frusta_convex_volume frusta_convex_volume;

/* Normals point inward, and may have any length. `options` and `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_convex_volume_create(const frusta_plane* planes, size_t count,
                                                      const frusta_options* options,
                                                      const frusta_allocator* allocator,
                                                      frusta_convex_volume** out);
FRUSTA_C_API frusta_error frusta_convex_volume_of(const frusta_frustum* frustum,
                                                  const frusta_allocator* allocator,
                                                  frusta_convex_volume** out);
/* Everything that can cast a shadow into `receivers`. `light_direction` is where the light travels.
 */
FRUSTA_C_API frusta_error frusta_convex_volume_casters(const frusta_frustum* receivers,
                                                       frusta_vec3 light_direction,
                                                       const frusta_allocator* allocator,
                                                       frusta_convex_volume** out);
FRUSTA_C_API void frusta_convex_volume_destroy(frusta_convex_volume* volume);

/* `room` is the length of `planes`. FRUSTA_MAX_PLANES is always enough. */
FRUSTA_C_API frusta_error frusta_convex_volume_planes(const frusta_convex_volume* volume,
                                                      frusta_plane* planes, size_t room,
                                                      size_t* count);
FRUSTA_C_API frusta_error frusta_convex_volume_options(const frusta_convex_volume* volume,
                                                       frusta_options* out);

/* These work as the calls of culling.h do. */
FRUSTA_C_API frusta_error frusta_volume_classify_boxes(const frusta_convex_volume* volume,
                                                       const frusta_boxes* boxes, frusta_bytes out,
                                                       size_t count);
FRUSTA_C_API frusta_error frusta_volume_classify_spheres(const frusta_convex_volume* volume,
                                                         const frusta_spheres* spheres,
                                                         frusta_bytes out, size_t count);
FRUSTA_C_API frusta_error frusta_volume_classify_points(const frusta_convex_volume* volume,
                                                        const frusta_positions* points,
                                                        frusta_bytes out, size_t count);

FRUSTA_C_API frusta_error frusta_volume_cull_boxes(const frusta_convex_volume* volume,
                                                   const frusta_boxes* boxes, uint32_t* kept,
                                                   size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_spheres(const frusta_convex_volume* volume,
                                                     const frusta_spheres* spheres, uint32_t* kept,
                                                     size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_points(const frusta_convex_volume* volume,
                                                    const frusta_positions* points, uint32_t* kept,
                                                    size_t room, size_t* count);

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

FRUSTA_C_API frusta_error frusta_volume_count_kept_boxes(const frusta_convex_volume* volume,
                                                         const frusta_boxes* boxes, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_count_kept_spheres(const frusta_convex_volume* volume,
                                                           const frusta_spheres* spheres,
                                                           size_t* count);
FRUSTA_C_API frusta_error frusta_volume_count_kept_points(const frusta_convex_volume* volume,
                                                          const frusta_positions* points,
                                                          size_t* count);

#endif
