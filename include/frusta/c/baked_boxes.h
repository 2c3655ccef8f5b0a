/* Bounds that do not move, arranged so that a cull costs only what it keeps. */
#ifndef FRUSTA_C_BAKED_BOXES_H
#define FRUSTA_C_BAKED_BOXES_H

#include <frusta/c/objects.h>

/* A read-only copy of boxes or of objects, in a tree. May be shared between threads. */
typedef struct frusta_baked_boxes frusta_baked_boxes;

/* Copies the bounds, as `frusta::BakedBoxes::create` does. `options` and `allocator` may be
 * null. */
FRUSTA_C_API frusta_error frusta_baked_boxes_create(const frusta_boxes* boxes,
                                                    const frusta_options* options,
                                                    const frusta_allocator* allocator,
                                                    frusta_baked_boxes** out);
FRUSTA_C_API frusta_error frusta_baked_boxes_create_from_objects(const frusta_objects* objects,
                                                                 const frusta_options* options,
                                                                 const frusta_allocator* allocator,
                                                                 frusta_baked_boxes** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_baked_boxes_destroy(frusta_baked_boxes* boxes);

/* The number of boxes or objects that it was made from. */
FRUSTA_C_API frusta_error frusta_baked_boxes_size(const frusta_baked_boxes* boxes, size_t* count);

/* The indices that the unbaked call keeps, in the tree's own order. `room` is the length of
 * `kept`. */
FRUSTA_C_API frusta_error frusta_cull_baked_boxes(const frusta_frustum* frustum,
                                                  const frusta_baked_boxes* boxes, uint32_t* kept,
                                                  size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_volume_cull_baked_boxes(const frusta_convex_volume* volume,
                                                         const frusta_baked_boxes* boxes,
                                                         uint32_t* kept, size_t room,
                                                         size_t* count);

/* Lists what any view keeps. Bit v of `masks[i]` is set if `views[v]` keeps `kept[i]`. `room` is
 * the length of both. */
FRUSTA_C_API frusta_error frusta_view_masks_of_baked_boxes(frusta_convex_volume* const* views,
                                                           size_t view_count,
                                                           const frusta_baked_boxes* boxes,
                                                           uint32_t* kept, uint32_t* masks,
                                                           size_t room, size_t* count);

#endif
