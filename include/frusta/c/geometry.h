/* Vectors, matrices, conventions and viewports. */
#ifndef FRUSTA_C_GEOMETRY_H
#define FRUSTA_C_GEOMETRY_H

#include <frusta/c/error.h>

/* One point or direction. */
typedef struct frusta_vec3 {
    double x, y, z;
} frusta_vec3;

/* An axis-aligned box. */
typedef struct frusta_box {
    frusta_vec3 min_corner, max_corner;
} frusta_box;

/* For column vectors, column by column: the translation is at 12, 13 and 14. */
typedef struct frusta_mat4 {
    double values[16];
} frusta_mat4;

/* From 16 floats in the same order, as cglm and Direct3D keep them. */
FRUSTA_C_API frusta_error frusta_mat4_from_floats(const float* values, frusta_mat4* out);
/* From 16 values with the translation at 3, 7 and 11, as a textbook prints them. */
FRUSTA_C_API frusta_error frusta_mat4_from_row_major_floats(const float* values, frusta_mat4* out);
FRUSTA_C_API frusta_error frusta_mat4_from_row_major(const double* values, frusta_mat4* out);
/* The matrix that leaves every point where it is. */
FRUSTA_C_API frusta_error frusta_mat4_identity(frusta_mat4* out);
/* 1 if all 16 values are equal, otherwise 0. */
FRUSTA_C_API frusta_error frusta_mat4_equal(const frusta_mat4* left, const frusta_mat4* right,
                                            uint32_t* out);
/* The product, in which `right` acts first. `out` may be one of the inputs. */
FRUSTA_C_API frusta_error frusta_multiply(const frusta_mat4* left, const frusta_mat4* right,
                                          frusta_mat4* out);
/* Turns a matrix for row vectors into one for column vectors, and back. `out` may be `matrix`. */
FRUSTA_C_API frusta_error frusta_transpose(const frusta_mat4* matrix, frusta_mat4* out);
/* Refuses a matrix that `frusta::inverse` finds singular. `out` may be `matrix`. */
FRUSTA_C_API frusta_error frusta_inverse(const frusta_mat4* matrix, frusta_mat4* out);

/* Converts between the two units. Every angle that frusta takes or gives is in radians. */
FRUSTA_C_API double frusta_radians(double degrees);
FRUSTA_C_API double frusta_degrees(double radians);

/* View space has x to the right and y up. Right-handed looks along -z, left-handed along +z. */
enum { FRUSTA_HANDEDNESS_RIGHT = 0, FRUSTA_HANDEDNESS_LEFT = 1 };
/* The range of clip z / w between the near and far planes. */
enum { FRUSTA_DEPTH_RANGE_ZERO_TO_ONE = 0, FRUSTA_DEPTH_RANGE_MINUS_ONE_TO_ONE = 1 };
/* Where y grows, in the picture as seen. */
enum { FRUSTA_Y_DIRECTION_UP = 0, FRUSTA_Y_DIRECTION_DOWN = 1 };

/* Describes the matrix that it is passed with. */
typedef struct frusta_conventions {
    uint32_t struct_size;
    uint32_t handedness;     /* FRUSTA_HANDEDNESS_... */
    uint32_t depth_range;    /* FRUSTA_DEPTH_RANGE_... */
    uint32_t reversed_depth; /* 1 if the near plane is at clip depth 1, otherwise 0. */
    uint32_t clip_y;         /* FRUSTA_Y_DIRECTION_... */
    uint32_t window_y;       /* FRUSTA_Y_DIRECTION_... */
} frusta_conventions;

/* Right-handed, with depth from 0 to 1, clip y up and window y down. */
FRUSTA_C_INLINE frusta_conventions frusta_conventions_metal(void) {
    const frusta_conventions conventions = {
        sizeof(frusta_conventions), FRUSTA_HANDEDNESS_RIGHT, FRUSTA_DEPTH_RANGE_ZERO_TO_ONE, 0,
        FRUSTA_Y_DIRECTION_UP,      FRUSTA_Y_DIRECTION_DOWN};
    return conventions;
}

/* The same as Metal's. */
FRUSTA_C_INLINE frusta_conventions frusta_conventions_webgpu(void) {
    return frusta_conventions_metal();
}

/* As Metal's, but left-handed. */
FRUSTA_C_INLINE frusta_conventions frusta_conventions_direct3d(void) {
    frusta_conventions conventions = frusta_conventions_metal();
    conventions.handedness = FRUSTA_HANDEDNESS_LEFT;
    return conventions;
}

/* Right-handed, with depth from -1 to 1, and both ys up. */
FRUSTA_C_INLINE frusta_conventions frusta_conventions_opengl(void) {
    frusta_conventions conventions = frusta_conventions_metal();
    conventions.depth_range = FRUSTA_DEPTH_RANGE_MINUS_ONE_TO_ONE;
    conventions.window_y = FRUSTA_Y_DIRECTION_UP;
    return conventions;
}

/* As Metal's, but with clip y down. */
FRUSTA_C_INLINE frusta_conventions frusta_conventions_vulkan(void) {
    frusta_conventions conventions = frusta_conventions_metal();
    conventions.clip_y = FRUSTA_Y_DIRECTION_DOWN;
    return conventions;
}

/* In pixels, with pixel centres at +0.5. A negative height flips the picture. */
typedef struct frusta_viewport {
    uint32_t struct_size;
    double x, y, width, height, min_depth, max_depth;
} frusta_viewport;

/* At the origin, with depths from 0 to 1. */
FRUSTA_C_INLINE frusta_viewport frusta_viewport_sized(double width, double height) {
    const frusta_viewport viewport = {sizeof(frusta_viewport), 0, 0, width, height, 0, 1};
    return viewport;
}

#endif
