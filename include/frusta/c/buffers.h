/* Borrowed inputs and outputs of the batch calls. */
#ifndef FRUSTA_C_BUFFERS_H
#define FRUSTA_C_BUFFERS_H

#include <frusta/c/error.h>

#include <stddef.h>

/* How each component of a position is stored: see `frusta::Format`. */
enum {
    FRUSTA_FORMAT_FLOAT32 = 0,
    FRUSTA_FORMAT_FLOAT64 = 1,
    FRUSTA_FORMAT_FLOAT16 = 2,
    FRUSTA_FORMAT_INT8 = 3,
    FRUSTA_FORMAT_UINT8 = 4,
    FRUSTA_FORMAT_INT16 = 5,
    FRUSTA_FORMAT_UINT16 = 6,
    FRUSTA_FORMAT_SNORM8 = 7,
    FRUSTA_FORMAT_UNORM8 = 8,
    FRUSTA_FORMAT_SNORM16 = 9,
    FRUSTA_FORMAT_UNORM16 = 10,
    FRUSTA_FORMAT_SURVEY32 = 11 /* Needs a frusta_survey_scale. */
};

/* The type of a struct's `indices`. */
enum {
    FRUSTA_INDICES_NONE = 0,
    FRUSTA_INDICES_UINT16 = 1,
    FRUSTA_INDICES_UINT32 = 2,
    FRUSTA_INDICES_UINT8 = 3
};

/* `position = decoded * scale + offset` for each axis. */
typedef struct frusta_dequantization {
    float scale[3];
    float offset[3];
} frusta_dequantization;

/* `position = integer * scale + offset` for each axis, in double, as in a LAS file's header. */
typedef struct frusta_survey_scale {
    double scale[3];
    double offset[3];
} frusta_survey_scale;

/* Interleaved vertices of any format, or one array each of floats or doubles for x, y and z. */
typedef struct frusta_positions {
    uint32_t struct_size;
    uint32_t format; /* FRUSTA_FORMAT_... */
    size_t count;    /* Of vertices, whatever a subset takes of them. */
    const void* x;   /* The first vertex's x. */
    /* Null if interleaved. */
    const void* y;
    const void* z;
    size_t stride_bytes; /* From one vertex to the next if interleaved, otherwise 0. */
    const frusta_dequantization* dequantization; /* May be null. Not for floats or doubles. */
    /* A subset, of a FRUSTA_INDICES_... type: element i of the input and of any output is then
     * vertex `indices[i]`. */
    uint32_t index_type;
    const void* indices;
    size_t index_count;
    const frusta_survey_scale* survey_scale; /* For FRUSTA_FORMAT_SURVEY32, otherwise null. */
} frusta_positions;

/* Floats x, y, z inside a larger vertex. `first` is the first vertex's x. */
FRUSTA_C_INLINE frusta_positions frusta_positions_interleaved(const float* first, size_t count,
                                                              size_t stride_bytes) {
    const frusta_positions positions = {sizeof(frusta_positions),
                                        FRUSTA_FORMAT_FLOAT32,
                                        count,
                                        first,
                                        NULL,
                                        NULL,
                                        stride_bytes,
                                        NULL,
                                        FRUSTA_INDICES_NONE,
                                        NULL,
                                        0,
                                        NULL};
    return positions;
}

/* x, y, z, x, y, z, ... with no gaps. */
FRUSTA_C_INLINE frusta_positions frusta_positions_packed(const float* first, size_t count) {
    return frusta_positions_interleaved(first, count, 3 * sizeof(float));
}

/* One array for each component. The fastest layout. */
FRUSTA_C_INLINE frusta_positions frusta_positions_planar(const float* x, const float* y,
                                                         const float* z, size_t count) {
    frusta_positions positions = frusta_positions_interleaved(x, count, 0);
    positions.y = y;
    positions.z = z;
    return positions;
}

/* `count` of the positions, from `first` on. `out` may be `positions`. */
FRUSTA_C_API frusta_error frusta_positions_slice(const frusta_positions* positions, size_t first,
                                                 size_t count, frusta_positions* out);

/* One array of inputs. A stride of 0 means no gaps. */
typedef struct frusta_const_floats {
    const float* first;
    size_t stride_bytes;
} frusta_const_floats;

/* `count` places in a picture. */
typedef struct frusta_pixel_list {
    uint32_t struct_size;
    size_t count;
    frusta_const_floats x, y;
} frusta_pixel_list;

/* One array of outputs. In a struct, it is skipped if `first` is null. A stride of 0 means no gaps.
 */
typedef struct frusta_floats {
    float* first;
    size_t stride_bytes;
} frusta_floats;

/* An array of outputs, like frusta_floats. */
typedef struct frusta_doubles {
    double* first;
    size_t stride_bytes;
} frusta_doubles;

/* An array of outputs, like frusta_floats. */
typedef struct frusta_bytes {
    uint8_t* first;
    size_t stride_bytes;
} frusta_bytes;

/* An array of outputs, like frusta_floats. */
typedef struct frusta_uint32s {
    uint32_t* first;
    size_t stride_bytes;
} frusta_uint32s;

/* An array of outputs, like frusta_floats. */
typedef struct frusta_int32s {
    int32_t* first;
    size_t stride_bytes;
} frusta_int32s;

/* Room for positions or directions. In this and every struct of outputs, `count` is the length of
 * every array, and at least one array is wanted. */
typedef struct frusta_points {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y, z;
} frusta_points;

/* x, y, z inside a larger vertex. `first` is the first vertex's x. */
FRUSTA_C_INLINE frusta_points frusta_points_interleaved(float* first, size_t count,
                                                        size_t stride_bytes) {
    /* Components that would overlap the next vertex get a stride that every call refuses. */
    const size_t stride = stride_bytes >= 3 * sizeof(float) ? stride_bytes : 1;
    frusta_points points = {
        sizeof(frusta_points), count, {first, stride}, {first, stride}, {first, stride}};
    if (first != NULL && count != 0) {
        points.y.first += 1;
        points.z.first += 2;
    }
    return points;
}

/* x, y, z, x, y, z, ... with no gaps. */
FRUSTA_C_INLINE frusta_points frusta_points_packed(float* first, size_t count) {
    return frusta_points_interleaved(first, count, 3 * sizeof(float));
}

/* For the calls whose names have `to_doubles`, which give map coordinates in full. */
typedef struct frusta_double_points {
    uint32_t struct_size;
    size_t count;
    frusta_doubles x, y, z;
} frusta_double_points;

/* x, y, z, x, y, z, ... with no gaps. */
FRUSTA_C_INLINE frusta_double_points frusta_double_points_packed(double* first, size_t count) {
    const size_t stride = 3 * sizeof(double);
    frusta_double_points points = {
        sizeof(frusta_double_points), count, {first, stride}, {first, stride}, {first, stride}};
    if (first != NULL && count != 0) {
        points.y.first += 1;
        points.z.first += 2;
    }
    return points;
}

/* Room for homogeneous clip coordinates. */
typedef struct frusta_clip_points {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y, z, w;
} frusta_clip_points;

/* Room for window coordinates: see `frusta::ScreenPoints`. */
typedef struct frusta_screen_points {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y, depth, inv_w;
    frusta_bytes flags; /* FRUSTA_FLAG_...; 0 means visible. */
} frusta_screen_points;

/* Room for the points that can be seen. Elements beyond the count found hold nothing of meaning. */
typedef struct frusta_visible_points {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y, depth, inv_w;
    frusta_uint32s index; /* The point's place in the input. */
} frusta_visible_points;

/* For each call whose name ends in `_in_pieces`. `receive` is called whenever the first `count`
 * elements of the output hold the next piece, in order and on the calling thread. It returns 0 to
 * stop the call, and anything else to go on. The call then gives the total that it handed over. */
typedef struct frusta_piece_receiver {
    int32_t (*receive)(void* context, size_t count);
    void* context;
} frusta_piece_receiver;

#endif
