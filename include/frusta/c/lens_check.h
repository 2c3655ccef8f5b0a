/* Does a projection matrix from elsewhere follow the conventions that you named? */
#ifndef FRUSTA_C_LENS_CHECK_H
#define FRUSTA_C_LENS_CHECK_H

#include <frusta/c/geometry.h>

/* The parts that can disagree. */
enum {
    FRUSTA_LENS_TRANSPOSED = 0x01, /* The others then describe the transpose. */
    FRUSTA_LENS_WRONG_HANDEDNESS = 0x02,
    FRUSTA_LENS_WRONG_DEPTH_RANGE = 0x04,
    FRUSTA_LENS_WRONG_REVERSED_DEPTH = 0x08,
    FRUSTA_LENS_WRONG_CLIP_Y = 0x10,
    FRUSTA_LENS_MIRRORED_X = 0x20,
    FRUSTA_LENS_WRONG_PLANES = 0x40
};

/* What frusta_check_lens finds. Set `struct_size` before the call. */
typedef struct frusta_lens_check {
    uint32_t struct_size;
    uint32_t faults;          /* The OR of the FRUSTA_LENS_... that disagree, or 0. */
    const char* message;      /* A static line that describes the first of them, or agreement. */
    frusta_conventions found; /* Those that fit the matrix best. */
} frusta_lens_check;

/* `lens` is the projection matrix alone, built with these distances. */
FRUSTA_C_API frusta_error frusta_check_lens(const frusta_mat4* lens, double z_near, double z_far,
                                            const frusta_conventions* conventions,
                                            frusta_lens_check* out);

#endif
