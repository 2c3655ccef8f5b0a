/* Morph targets and linear blend skinning, as glTF defines them. `options` may be null. */
#ifndef FRUSTA_C_SKIN_H
#define FRUSTA_C_SKIN_H

#include <frusta/c/buffers.h>
#include <frusta/c/model_matrices.h>
#include <frusta/c/options.h>
#include <frusta/c/tangents.h>

/* Where a mesh's targets lie. It borrows their vertices, which may change, but not the structs that
 * describe them. May be shared between threads. */
typedef struct frusta_morph_targets frusta_morph_targets;

/* A target holds what it adds to each vertex. One that is null or empty adds nothing. `allocator`
 * may be null. */
FRUSTA_C_API frusta_error frusta_morph_targets_create(const frusta_positions* const* targets,
                                                      size_t count,
                                                      const frusta_allocator* allocator,
                                                      frusta_morph_targets** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_morph_targets_destroy(frusta_morph_targets* targets);

/* Targets, and a finite weight for each. */
typedef struct frusta_morph {
    uint32_t struct_size;
    const frusta_morph_targets* targets;
    const float* weights;
    size_t weight_count; /* One for each target. */
} frusta_morph;

/* `rest`, plus each target times its weight. */
FRUSTA_C_API frusta_error frusta_apply_morph(const frusta_morph* morph,
                                             const frusta_positions* rest, const frusta_points* out,
                                             const frusta_options* options);

/* The joints or the weights of all vertices. Those of one vertex lie side by side. */
typedef struct frusta_influence_attribute {
    const void* first;
    size_t stride_bytes; /* From one vertex to the next. 0 means no gaps. */
    uint32_t format;     /* FRUSTA_FORMAT_... */
} frusta_influence_attribute;

/* Over both sets of a skin. */
enum { FRUSTA_MAX_INFLUENCES_PER_VERTEX = 8 };

/* From 1 to 8 pairs of a joint and a weight for each vertex. */
typedef struct frusta_influences {
    uint32_t struct_size;
    size_t count;                       /* Of vertices. */
    size_t per_vertex;                  /* 4 in glTF. */
    frusta_influence_attribute joints;  /* UINT8 or UINT16. */
    frusta_influence_attribute weights; /* FLOAT32, UNORM8 or UNORM16. */
} frusta_influences;

/* A vertex moves by the mean of its joints' matrices, by their weights. If those sum to 0, it
 * follows its first joint. An influence whose weight is 0 has no effect. */
typedef struct frusta_skin {
    uint32_t struct_size;
    const frusta_model_matrices* joints;      /* Each joint's pose times its inverse bind matrix. */
    const frusta_influences* influences;      /* One element for each vertex. */
    const frusta_influences* more_influences; /* glTF's JOINTS_1 and WEIGHTS_1. May be null. */
} frusta_skin;

/* Moves each position by its vertex's matrix. Doubles are narrowed to floats first. */
FRUSTA_C_API frusta_error frusta_skin_positions(const frusta_skin* skin,
                                                const frusta_positions* positions,
                                                const frusta_points* out,
                                                const frusta_options* options);
/* By the inverse transpose of each vertex's matrix, and then to length 1. */
FRUSTA_C_API frusta_error frusta_skin_normals(const frusta_skin* skin,
                                              const frusta_positions* normals,
                                              const frusta_points* out,
                                              const frusta_options* options);

/* It is skipped if all three are null. The morph comes before the skin, and may be null. */
typedef struct frusta_skinned_attribute {
    const frusta_positions* rest;
    const frusta_points* out;
    const frusta_morph* morph;
} frusta_skinned_attribute;

/* The attributes of one mesh. Tangents move without the translation, and get length 1. */
typedef struct frusta_skinned_vertices {
    uint32_t struct_size;
    frusta_skinned_attribute positions, normals, tangents;
} frusta_skinned_vertices;

/* The bits of the separate calls, for less work. */
FRUSTA_C_API frusta_error frusta_skin_vertices(const frusta_skin* skin,
                                               const frusta_skinned_vertices* vertices,
                                               const frusta_options* options);

/* What `frusta_skin_vertices` leaves at zero. */
typedef struct frusta_skin_extras {
    uint32_t struct_size;
    const frusta_tangent_signs* tangent_signs; /* For tangents of four parts. May be null. */
    /* If not 0, the normals move as the tangents do, and not by the inverse transpose. */
    uint32_t normals_as_directions;
    /* If not 0, the skin's last set of influences stores one weight fewer than `per_vertex`, and a
     * vertex's last joint takes what the others leave of 1. */
    uint32_t last_weight_implied;
} frusta_skin_extras;

/* As frusta_skin_vertices, with `extras`. */
FRUSTA_C_API frusta_error frusta_skin_vertices_with(const frusta_skin* skin,
                                                    const frusta_skinned_vertices* vertices,
                                                    const frusta_skin_extras* extras,
                                                    const frusta_options* options);

#endif
