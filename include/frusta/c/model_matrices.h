/* A borrowed batch of float matrices, as they lie in an instance buffer. */
#ifndef FRUSTA_C_MODEL_MATRICES_H
#define FRUSTA_C_MODEL_MATRICES_H

#include <frusta/c/buffers.h>

/* How the floats of one matrix lie. */
enum {
    FRUSTA_MATRICES_COLUMN_MAJOR_4X4 = 0, /* The translation is at 12, 13 and 14. */
    FRUSTA_MATRICES_ROW_MAJOR_4X4 = 1,    /* At 3, 7 and 11. */
    FRUSTA_MATRICES_COLUMN_MAJOR_3X4 = 2, /* At 9, 10 and 11. */
    FRUSTA_MATRICES_ROW_MAJOR_3X4 = 3     /* At 3, 7 and 11. */
};

/* Borrowed float matrices for column vectors, as they lie in an instance buffer. */
typedef struct frusta_model_matrices {
    uint32_t struct_size;
    uint32_t layout;     /* FRUSTA_MATRICES_... */
    size_t count;        /* Of matrices. */
    const float* first;  /* The first matrix's first float. */
    size_t stride_bytes; /* 0 means no gaps. */
} frusta_model_matrices;

/* The matrices that `indices` name, in that order. Set `all.struct_size` to the size of this whole
 * struct, and pass `&subset.all` wherever matrices are taken. */
typedef struct frusta_model_matrices_subset {
    frusta_model_matrices all;
    /* The indices, of a FRUSTA_INDICES_... type. */
    uint32_t index_type;
    const void* indices;
    size_t index_count;
} frusta_model_matrices_subset;

#endif
