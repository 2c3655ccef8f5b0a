/* Depth-buffer values to distances in front of the camera. */
#ifndef FRUSTA_C_LINEAR_DEPTH_H
#define FRUSTA_C_LINEAR_DEPTH_H

#include <frusta/c/buffers.h>
#include <frusta/c/geometry.h>
#include <frusta/c/options.h>

/* A lens and a viewport: see `frusta::LinearDepth`. May be shared between threads. */
typedef struct frusta_linear_depth frusta_linear_depth;

/* `lens` is the projection matrix alone, without the view. `options` and `allocator` may be null.
 */
FRUSTA_C_API frusta_error frusta_linear_depth_create(
    const frusta_mat4* lens, const frusta_viewport* viewport, const frusta_conventions* conventions,
    const frusta_options* options, const frusta_allocator* allocator, frusta_linear_depth** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_linear_depth_destroy(frusta_linear_depth* linear_depth);

/* One value, in double. */
FRUSTA_C_API frusta_error frusta_linear_depth_distance(const frusta_linear_depth* linear_depth,
                                                       double depth, double* out);
/* `count` is the length of both arrays, which may be the same memory. */
FRUSTA_C_API frusta_error frusta_linear_depth_distances(const frusta_linear_depth* linear_depth,
                                                        frusta_const_floats depths,
                                                        frusta_floats out, size_t count);

#endif
