/* A frame's list of draws: many meshes, each in its own buffer and under its own matrix. */
#ifndef FRUSTA_C_DRAWS_H
#define FRUSTA_C_DRAWS_H

#include <frusta/c/instances.h>
#include <frusta/c/mesh.h>

/* Draw i is mesh `mesh_of[i]` under matrix i. Set one of `positions` and `meshes`: an array of
 * `mesh_count` structs. The calls on triangles need `meshes`. */
typedef struct frusta_draws {
    uint32_t struct_size;
    const frusta_positions* positions;
    const frusta_mesh* meshes;
    size_t mesh_count;
    const uint32_t* mesh_of;             /* One for each of the models. */
    size_t mesh_of_stride_bytes;         /* 0 means no gaps. */
    const frusta_model_matrices* models; /* One for each draw. */
    /* A subset, of a FRUSTA_INDICES_... type: the list is then the draws that they name, in
     * order. */
    uint32_t index_type;
    const void* indices;
    size_t index_count;
} frusta_draws;

/* For each draw: where its results start, and the summary of its flags. */
typedef struct frusta_draw_records {
    uint32_t struct_size;
    size_t count;               /* The room in each array. */
    frusta_uint32s starts;      /* The element of the output with the draw's first vertex. */
    frusta_summaries summaries; /* Whether or not the flags themselves are wanted. */
} frusta_draw_records;

/* Writes the vertices of draw after draw, and gives their count. `out->count` is the room, which
 * may be larger. `out` and `each` may be null: with neither, this only counts. */
FRUSTA_C_API frusta_error frusta_project_draws(const frusta_projector* projector,
                                               const frusta_draws* draws,
                                               const frusta_screen_points* out,
                                               const frusta_draw_records* each, size_t* count);

/* The same, under `matrix` times each model. `starts` is skipped if it is null, and otherwise has
 * an element for each draw. `out` and `options` may be null. */
FRUSTA_C_API frusta_error frusta_transform_draws_to_clip(
    const frusta_mat4* matrix, const frusta_draws* draws, const frusta_clip_points* out,
    frusta_uint32s starts, const frusta_options* options, size_t* count);
/* `normals` is the same list, with each mesh's normals as its `positions`. */
FRUSTA_C_API frusta_error frusta_transform_draw_normals(
    const frusta_mat4* matrix, const frusta_draws* normals, const frusta_points* out,
    uint32_t normalize, const frusta_options* options, size_t* count);

#endif
