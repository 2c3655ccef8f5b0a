/* Owned arrays, in the layout that the kernels like best. `allocator` may be null.
 *
 * A view of a store lasts until its capacity grows or it is destroyed. Only one thread may use a
 * store while it is changed. */
#ifndef FRUSTA_C_STORES_H
#define FRUSTA_C_STORES_H

#include <frusta/c/buffers.h>
#include <frusta/c/geometry.h>
#include <frusta/c/options.h>

/* One aligned float array for each of x, y and z. */
typedef struct frusta_vertex_store frusta_vertex_store;

/* `count` vertices at the origin. */
FRUSTA_C_API frusta_error frusta_vertex_store_create(size_t count,
                                                     const frusta_allocator* allocator,
                                                     frusta_vertex_store** out);
/* A copy, decoded to floats. */
FRUSTA_C_API frusta_error frusta_vertex_store_from_positions(const frusta_positions* positions,
                                                             const frusta_allocator* allocator,
                                                             frusta_vertex_store** out);
/* Doubles, less `origin` in double, then narrowed. */
FRUSTA_C_API frusta_error frusta_vertex_store_create_relative(const frusta_positions* doubles,
                                                              frusta_vec3 origin,
                                                              const frusta_allocator* allocator,
                                                              frusta_vertex_store** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_vertex_store_destroy(frusta_vertex_store* store);

/* These overwrite every vertex, or those from `first` on. */
FRUSTA_C_API frusta_error frusta_vertex_store_update(frusta_vertex_store* store,
                                                     const frusta_positions* positions);
FRUSTA_C_API frusta_error frusta_vertex_store_update_range(frusta_vertex_store* store, size_t first,
                                                           const frusta_positions* positions);
/* The same from doubles, less `origin`. */
FRUSTA_C_API frusta_error frusta_vertex_store_update_relative(frusta_vertex_store* store,
                                                              size_t first,
                                                              const frusta_positions* doubles,
                                                              frusta_vec3 origin);

/* Resizing keeps the vertices that remain, and new ones are zero. */
FRUSTA_C_API frusta_error frusta_vertex_store_resize(frusta_vertex_store* store, size_t count);
/* Makes room, so that resizing up to `count` neither allocates nor moves the vertices. */
FRUSTA_C_API frusta_error frusta_vertex_store_reserve(frusta_vertex_store* store, size_t count);
/* In vertices. */
FRUSTA_C_API frusta_error frusta_vertex_store_size(const frusta_vertex_store* store, size_t* count);
FRUSTA_C_API frusta_error frusta_vertex_store_capacity(const frusta_vertex_store* store,
                                                       size_t* count);

/* The store's three arrays, as an input and as an output. */
FRUSTA_C_API frusta_error frusta_vertex_store_positions(const frusta_vertex_store* store,
                                                        frusta_positions* out);
FRUSTA_C_API frusta_error frusta_vertex_store_points(frusta_vertex_store* store,
                                                     frusta_points* out);

/* Room for everything that a projection yields. */
typedef struct frusta_screen_store frusta_screen_store;

/* `count` points, all zero. */
FRUSTA_C_API frusta_error frusta_screen_store_create(size_t count,
                                                     const frusta_allocator* allocator,
                                                     frusta_screen_store** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_screen_store_destroy(frusta_screen_store* store);

/* Keeps the points that remain, and new ones are zero. */
FRUSTA_C_API frusta_error frusta_screen_store_resize(frusta_screen_store* store, size_t count);
/* Makes room, so that resizing up to `count` neither allocates nor moves the points. */
FRUSTA_C_API frusta_error frusta_screen_store_reserve(frusta_screen_store* store, size_t count);
/* In points. */
FRUSTA_C_API frusta_error frusta_screen_store_size(const frusta_screen_store* store, size_t* count);
FRUSTA_C_API frusta_error frusta_screen_store_capacity(const frusta_screen_store* store,
                                                       size_t* count);

/* The store's five arrays. To spare the work on one, set its pointer to null in the view. */
FRUSTA_C_API frusta_error frusta_screen_store_points(frusta_screen_store* store,
                                                     frusta_screen_points* out);

#endif
