/* What is visible, in the order of its distance along the view, and then of its index. */
#ifndef FRUSTA_C_DEPTH_ORDER_H
#define FRUSTA_C_DEPTH_ORDER_H

#include <frusta/c/objects.h>
#include <frusta/c/triangles.h>

/* Zero is every member's default, and a null pointer to these options means all the defaults. */
typedef struct frusta_sort_options {
    uint32_t struct_size;
    uint32_t back_to_front; /* 1 or 0. */
    double margin;          /* Also keeps what lies this many pixels beyond the viewport's sides. */
} frusta_sort_options;

/* The same for a mesh. */
typedef struct frusta_triangle_sort_options {
    uint32_t struct_size;
    uint32_t back_to_front; /* 1 or 0. */
    uint32_t cull;          /* FRUSTA_CULL_... */
    uint32_t front;         /* FRUSTA_WINDING_..., in the picture as seen. */
} frusta_triangle_sort_options;

/* Memory for a sort to work in. Calls that run at the same time need scratch of their own. */
typedef struct frusta_sort_scratch {
    uint32_t* first;
    size_t count;
} frusta_sort_scratch;

/* How many words of it sort `elements` points, bounds or objects, or the triangles of a mesh. */
FRUSTA_C_API frusta_error frusta_sort_scratch_size(size_t elements, size_t* count);
FRUSTA_C_API frusta_error frusta_sort_scratch_size_of_mesh(const frusta_mesh* mesh, size_t* count);

/* Each writes indices to `order`, whose length is `room`. All but points are sorted by their
 * centres. */
FRUSTA_C_API frusta_error frusta_sort_points_by_depth(const frusta_projector* projector,
                                                      const frusta_positions* positions,
                                                      frusta_sort_scratch scratch,
                                                      const frusta_sort_options* options,
                                                      uint32_t* order, size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_sort_spheres_by_depth(const frusta_projector* projector,
                                                       const frusta_spheres* spheres,
                                                       frusta_sort_scratch scratch,
                                                       const frusta_sort_options* options,
                                                       uint32_t* order, size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_sort_boxes_by_depth(const frusta_projector* projector,
                                                     const frusta_boxes* boxes,
                                                     frusta_sort_scratch scratch,
                                                     const frusta_sort_options* options,
                                                     uint32_t* order, size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_sort_objects_by_depth(const frusta_projector* projector,
                                                       const frusta_objects* objects,
                                                       frusta_sort_scratch scratch,
                                                       const frusta_sort_options* options,
                                                       uint32_t* order, size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_sort_triangles_by_depth(
    const frusta_projector* projector, const frusta_mesh* mesh, frusta_sort_scratch scratch,
    const frusta_triangle_sort_options* options, uint32_t* order, size_t room, size_t* count);

#endif
