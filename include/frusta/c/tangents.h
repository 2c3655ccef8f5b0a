/* Tangents of four parts, as in glTF, whose bitangent is `cross(normal, xyz) * w`. */
#ifndef FRUSTA_C_TANGENTS_H
#define FRUSTA_C_TANGENTS_H

#include <frusta/c/buffers.h>
#include <frusta/c/geometry.h>
#include <frusta/c/options.h>

/* The w of each tangent. A matrix that mirrors negates it. */
typedef struct frusta_tangent_signs {
    uint32_t struct_size;
    size_t count;
    frusta_const_floats rest; /* If `first` is null, each is 1. */
    frusta_floats out;        /* It may be `rest` itself. */
} frusta_tangent_signs;

/* By an affine `matrix` without its translation, and then to length 1. `options` may be null. */
FRUSTA_C_API frusta_error frusta_transform_tangents(const frusta_mat4* matrix,
                                                    const frusta_positions* tangents,
                                                    const frusta_points* out,
                                                    const frusta_tangent_signs* signs,
                                                    const frusta_options* options);

#endif
