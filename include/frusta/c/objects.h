/* Objects: local bounds, each under its own model matrix. */
#ifndef FRUSTA_C_OBJECTS_H
#define FRUSTA_C_OBJECTS_H

#include <frusta/c/convex_volume.h>
#include <frusta/c/model_matrices.h>

/* Set one of `boxes` and `spheres`. Object i is bound i under matrix i. */
typedef struct frusta_objects {
    uint32_t struct_size;
    const frusta_boxes* boxes;
    const frusta_spheres* spheres;
    const frusta_model_matrices* models;
} frusta_objects;

/* The objects that `indices` name, in that order. Set `all.struct_size` to the size of this whole
 * struct, and pass `&subset.all` wherever objects are taken. */
typedef struct frusta_objects_subset {
    frusta_objects all;
    /* The indices, of a FRUSTA_INDICES_... type. */
    uint32_t index_type;
    const void* indices;
    size_t index_count;
} frusta_objects_subset;

/* The indices of the objects that may touch the volume, in order. `room` is the length of `kept`.
 */
FRUSTA_C_API frusta_error frusta_cull_objects(const frusta_convex_volume* volume,
                                              const frusta_objects* objects, uint32_t* kept,
                                              size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_cull_objects_in_pieces(const frusta_convex_volume* volume,
                                                        const frusta_objects* objects,
                                                        uint32_t* kept, size_t room,
                                                        frusta_piece_receiver receiver,
                                                        size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_kept_objects(const frusta_convex_volume* volume,
                                                    const frusta_objects* objects, size_t* count);

/* As frusta_cull_objects, against a frustum. */
FRUSTA_C_API frusta_error frusta_frustum_cull_objects(const frusta_frustum* frustum,
                                                      const frusta_objects* objects, uint32_t* kept,
                                                      size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_frustum_cull_objects_in_pieces(const frusta_frustum* frustum,
                                                                const frusta_objects* objects,
                                                                uint32_t* kept, size_t room,
                                                                frusta_piece_receiver receiver,
                                                                size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_frustum_count_kept_objects(const frusta_frustum* frustum,
                                                            const frusta_objects* objects,
                                                            size_t* count);

/* One for each bit of a mask. */
enum { FRUSTA_MAX_VIEWS = 32 };

/* Tests every view in one pass: bit v of a mask is set if `views[v]` keeps that element. `count` is
 * the length of `masks`. The views are only read. Their type is one that C converts an array of
 * handles to. */
FRUSTA_C_API frusta_error frusta_view_masks_of_boxes(frusta_convex_volume* const* views,
                                                     size_t view_count, const frusta_boxes* boxes,
                                                     frusta_uint32s masks, size_t count);
FRUSTA_C_API frusta_error frusta_view_masks_of_spheres(frusta_convex_volume* const* views,
                                                       size_t view_count,
                                                       const frusta_spheres* spheres,
                                                       frusta_uint32s masks, size_t count);
FRUSTA_C_API frusta_error frusta_view_masks_of_objects(frusta_convex_volume* const* views,
                                                       size_t view_count,
                                                       const frusta_objects* objects,
                                                       frusta_uint32s masks, size_t count);

/* Room for a box for each object. */
typedef struct frusta_box_arrays {
    uint32_t struct_size;
    size_t count;
    frusta_floats min_x, min_y, min_z, max_x, max_y, max_z;
} frusta_box_arrays;

/* Room for a sphere for each object. */
typedef struct frusta_sphere_arrays {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y, z, radius;
} frusta_sphere_arrays;

/* A world-aligned box, or a sphere, around each object. `options` may be null. */
FRUSTA_C_API frusta_error frusta_world_boxes(const frusta_objects* objects,
                                             const frusta_box_arrays* out,
                                             const frusta_options* options);
FRUSTA_C_API frusta_error frusta_world_spheres(const frusta_objects* objects,
                                               const frusta_sphere_arrays* out,
                                               const frusta_options* options);

#endif
