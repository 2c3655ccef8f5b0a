/* Culling small clusters of triangles by their spheres and the cones around their normals. */
#ifndef FRUSTA_C_MESHLETS_H
#define FRUSTA_C_MESHLETS_H

#include <frusta/c/culling.h>

/* As meshoptimizer computes them, with one axis and one cutoff for each sphere. */
typedef struct frusta_meshlets {
    uint32_t struct_size;
    const frusta_spheres* spheres;
    const frusta_positions* cone_axes;
    frusta_const_floats cone_cutoffs;
} frusta_meshlets;

/* The indices of those that may be in view with a triangle facing the eye, in order. The projector
 * takes the mesh's own space. `room` is the length of `kept`. */
FRUSTA_C_API frusta_error frusta_cull_meshlets(const frusta_projector* projector,
                                               const frusta_meshlets* meshlets, uint32_t* kept,
                                               size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_cull_meshlets_in_pieces(const frusta_projector* projector,
                                                         const frusta_meshlets* meshlets,
                                                         uint32_t* kept, size_t room,
                                                         frusta_piece_receiver receiver,
                                                         size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_kept_meshlets(const frusta_projector* projector,
                                                     const frusta_meshlets* meshlets,
                                                     size_t* count);

#endif
