/* One mesh under many model matrices, in one call. */
#ifndef FRUSTA_C_INSTANCES_H
#define FRUSTA_C_INSTANCES_H

#include <frusta/c/model_matrices.h>
#include <frusta/c/projection.h>

/* As frusta_projector_with_model, for one of a buffer of float matrices. */
FRUSTA_C_API frusta_error frusta_projector_with_model_at(const frusta_projector* projector,
                                                         const frusta_model_matrices* models,
                                                         size_t index, frusta_projector* out);

/* An array of outputs, like frusta_floats. */
typedef struct frusta_summaries {
    frusta_summary* first;
    size_t stride_bytes;
} frusta_summaries;

/* Vertex v of instance i goes to element `i * vertices + v` of `out`. `summaries` has one element
 * for each instance, and `summary` covers them all. Any of the three may be null. */
FRUSTA_C_API frusta_error frusta_project_instances(const frusta_projector* projector,
                                                   const frusta_positions* mesh,
                                                   const frusta_model_matrices* models,
                                                   const frusta_screen_points* out,
                                                   frusta_summaries summaries,
                                                   frusta_summary* summary);

#endif
