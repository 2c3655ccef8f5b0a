/* What the triangle and line calls take and give. */
#ifndef FRUSTA_C_MESH_H
#define FRUSTA_C_MESH_H

#include <frusta/c/buffers.h>

/* As in OpenGL. A fan is for triangles, and a loop for lines. */
enum {
    FRUSTA_TOPOLOGY_LIST = 0,
    FRUSTA_TOPOLOGY_STRIP = 1,
    FRUSTA_TOPOLOGY_FAN = 2,
    FRUSTA_TOPOLOGY_LOOP = 3
};

/* Borrowed triangles or lines: see `frusta::Mesh`. */
typedef struct frusta_mesh {
    uint32_t struct_size;
    uint32_t topology;                 /* FRUSTA_TOPOLOGY_... */
    const frusta_positions* positions; /* At most 2^32 - 1. */
    uint32_t unindexed; /* 1 takes the vertices in order, and the members below are not used. */
    /* The index buffer, of a FRUSTA_INDICES_... type. */
    uint32_t index_type;
    const void* indices;
    size_t index_count;
    int64_t base_vertex;        /* Added to every index but those that restart. */
    uint32_t primitive_restart; /* 1 if the largest value of the indices' type ends a run. */
} frusta_mesh;

/* Every `source` is below these, so they size the worst case of an output. */
FRUSTA_C_API frusta_error frusta_mesh_triangle_count(const frusta_mesh* mesh, size_t* count);
FRUSTA_C_API frusta_error frusta_mesh_line_count(const frusta_mesh* mesh, size_t* count);

/* The vertices of primitive `source`, in the order of a frusta_screen_vertex's weights. */
FRUSTA_C_API frusta_error frusta_mesh_triangle_vertices(const frusta_mesh* mesh, size_t source,
                                                        uint32_t out[3]);
FRUSTA_C_API frusta_error frusta_mesh_line_vertices(const frusta_mesh* mesh, size_t source,
                                                    uint32_t out[2]);

/* Memory for a call to work in. Calls that run at the same time need scratch of their own. */
typedef struct frusta_scratch {
    float* first;
    size_t count;
} frusta_scratch;

/* How many floats of scratch a call on this mesh needs. */
FRUSTA_C_API frusta_error frusta_scratch_size(const frusta_mesh* mesh, size_t* count);

/* A corner of a clipped triangle, or an end of a clipped line. */
typedef struct frusta_screen_vertex {
    float x, y, depth, inv_w;
    float weights[3]; /* Of the source's vertices, for interpolating their attributes. */
} frusta_screen_vertex;

#endif
