/* Window coordinates to integers, with no value that could overflow or leave a buffer. */
#ifndef FRUSTA_C_PIXELS_H
#define FRUSTA_C_PIXELS_H

#include <frusta/c/buffers.h>
#include <frusta/c/options.h>

/* Room for the results of frusta_to_pixels. */
typedef struct frusta_pixels {
    uint32_t struct_size;
    size_t count;
    frusta_uint32s column, row;
    frusta_uint32s offset; /* `row * row_stride_pixels + column` */
} frusta_pixels;

/* The pixel that holds each point, or the nearest one in a buffer of `width` by `height`. A row
 * stride of 0 means the width. `options` may be null. */
FRUSTA_C_API frusta_error frusta_to_pixels(const frusta_pixel_list* points, size_t width,
                                           size_t height, size_t row_stride_pixels,
                                           const frusta_pixels* out, const frusta_options* options);

/* Room for the results of frusta_snap. */
typedef struct frusta_snapped_points {
    uint32_t struct_size;
    size_t count;
    frusta_int32s x, y;
    frusta_bytes out_of_range; /* 1 where x or y was clamped or NaN, otherwise 0. */
} frusta_snapped_points;

/* To fixed point with 0 to 24 `sub_pixel_bits`, clamped to +-2^range_bits, which is from 1 to 30.
 * `options` may be null. */
FRUSTA_C_API frusta_error frusta_snap(const frusta_pixel_list* points, int32_t sub_pixel_bits,
                                      int32_t range_bits, const frusta_snapped_points* out,
                                      const frusta_options* options, size_t* out_of_range_count);

#endif
