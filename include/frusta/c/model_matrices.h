/* A borrowed batch of float matrices, as they lie in an instance buffer. */
#ifndef FRUSTA_C_MODEL_MATRICES_H
#define FRUSTA_C_MODEL_MATRICES_H

#include <frusta/c/api.h>

#include <stddef.h>
#include <stdint.h>

enum {
    FRUSTA_MATRICES_COLUMN_MAJOR_4X4 = 0, /* The translation is at 12, 13 and 14. */
    FRUSTA_MATRICES_ROW_MAJOR_4X4 = 1,    /* At 3, 7 and 11. */
    FRUSTA_MATRICES_COLUMN_MAJOR_3X4 = 2, /* At 9, 10 and 11. */
    FRUSTA_MATRICES_ROW_MAJOR_3X4 = 3     /* At 3, 7 and 11. */
};

typedef struct frusta_model_matrices {
    uint32_t struct_size;
    uint32_t layout; /* FRUSTA_MATRICES_... */
    size_t count;
    const float* first;
    size_t stride_bytes; /* 0 means no gaps. */
} frusta_model_matrices;

#endif
