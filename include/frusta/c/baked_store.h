/* A static point cloud, arranged so that a view costs only what it shows. */
#ifndef FRUSTA_C_BAKED_STORE_H
#define FRUSTA_C_BAKED_STORE_H

#include <frusta/c/projection.h>

/* A read-only copy of a cloud. May be shared between threads. */
typedef struct frusta_baked_store frusta_baked_store;

/* Copies the points, as `frusta::BakedStore::create` does. `options` and `allocator` may be
 * null. */
FRUSTA_C_API frusta_error frusta_baked_store_create(const frusta_positions* positions,
                                                    const frusta_options* options,
                                                    const frusta_allocator* allocator,
                                                    frusta_baked_store** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_baked_store_destroy(frusta_baked_store* store);

/* The number of points that it was made from. */
FRUSTA_C_API frusta_error frusta_baked_store_size(const frusta_baked_store* store, size_t* count);

/* The points, bits and indices of frusta_project_visible, in the store's own order. */
FRUSTA_C_API frusta_error frusta_baked_project_visible(const frusta_projector* projector,
                                                       const frusta_baked_store* cloud,
                                                       double margin,
                                                       const frusta_visible_points* out,
                                                       size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_baked_project_visible_in_pieces(
    const frusta_projector* projector, const frusta_baked_store* cloud, double margin,
    const frusta_visible_points* out, frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_baked_count_visible(const frusta_projector* projector,
                                                     const frusta_baked_store* cloud, double margin,
                                                     size_t* count);

#endif
