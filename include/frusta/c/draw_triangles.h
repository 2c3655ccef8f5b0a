/* From a mesh to an image of depths and triangles' numbers, and from that image back to the mesh.
 */
#ifndef FRUSTA_C_DRAW_TRIANGLES_H
#define FRUSTA_C_DRAW_TRIANGLES_H

#include <frusta/c/draws.h>
#include <frusta/c/point_image.h>
#include <frusta/c/triangles.h>

/* Zero is every member's default, and a null pointer to these options means all the defaults. */
typedef struct frusta_draw_triangle_options {
    uint32_t struct_size;
    uint32_t cull;      /* FRUSTA_CULL_... */
    uint32_t front;     /* FRUSTA_WINDING_..., in the picture as seen. */
    size_t first_index; /* Added to each triangle's number, to tell meshes and clouds apart. */
} frusta_draw_triangle_options;

/* Gives each pixel the depth and the number of the triangle that the ray through its centre meets
 * first. Through a lens that distorts, the image allocates room for the lens's rays: once, or
 * each time if the camera moves. */
FRUSTA_C_API frusta_error frusta_draw_triangles(frusta_camera_ref camera, const frusta_mesh* mesh,
                                                frusta_scratch scratch, frusta_point_image* image,
                                                const frusta_draw_triangle_options* options);
/* Triangles are numbered through the list. frusta_scratch_size_of_draws sizes `scratch`. */
FRUSTA_C_API frusta_error frusta_draw_triangles_of_draws(
    frusta_camera_ref camera, const frusta_draws* draws, frusta_scratch scratch,
    frusta_point_image* image, const frusta_draw_triangle_options* options);

/* An attribute's value at a pixel is the sum of its values at the three `vertices` times the three
 * `weights`. Where a pixel shows none of the triangles in question, all six are 0, and the other
 * two are FRUSTA_NO_POINT. */
typedef struct frusta_weight_rows {
    uint32_t struct_size;
    size_t count;               /* At least `(height - 1) * row_stride_pixels + width`. */
    frusta_floats weights[3];   /* Correct in perspective. They sum to 1. */
    frusta_uint32s vertices[3]; /* As frusta_mesh_triangle_vertices gives them. */
    frusta_uint32s triangle;    /* Its number within its own mesh. */
    frusta_uint32s draw;        /* Its place in the list; 0 for a mesh. */
    size_t row_stride_pixels;   /* 0 means the width. */
} frusta_weight_rows;

/* Where in its triangle each pixel lies. The camera, the mesh and `first_index` are those that drew
 * the image. */
FRUSTA_C_API frusta_error frusta_triangle_weights(frusta_camera_ref camera, const frusta_mesh* mesh,
                                                  const frusta_point_image* image,
                                                  const frusta_weight_rows* out,
                                                  size_t first_index);
FRUSTA_C_API frusta_error frusta_triangle_weights_of_draws(frusta_camera_ref camera,
                                                           const frusta_draws* draws,
                                                           const frusta_point_image* image,
                                                           const frusta_weight_rows* out,
                                                           size_t first_index);

#endif
