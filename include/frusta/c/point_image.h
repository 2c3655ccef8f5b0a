/* From a point cloud to an image of depths and point indices, and to the points that are hidden. */
#ifndef FRUSTA_C_POINT_IMAGE_H
#define FRUSTA_C_POINT_IMAGE_H

#include <frusta/c/cloud_ref.h>

/* For each pixel, the nearest point drawn there. Any number of threads may read it at once, but
 * none while it is drawn to or cleared. */
typedef struct frusta_point_image frusta_point_image;

/* A clear image, of at most 2^16 pixels a side and 2^28 in all. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_point_image_create(size_t width, size_t height,
                                                    const frusta_allocator* allocator,
                                                    frusta_point_image** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_point_image_destroy(frusta_point_image* image);

/* In pixels. */
FRUSTA_C_API frusta_error frusta_point_image_width(const frusta_point_image* image, size_t* out);
FRUSTA_C_API frusta_error frusta_point_image_height(const frusta_point_image* image, size_t* out);
/* Empties every pixel, and forgets which way the depths ran. */
FRUSTA_C_API frusta_error frusta_point_image_clear(frusta_point_image* image);

/* The index of a pixel where nothing was drawn. */
#define FRUSTA_NO_POINT 0xFFFFFFFFu

/* Room for an image, row by row. What lies between the rows is not written. */
typedef struct frusta_image_rows {
    uint32_t struct_size;
    size_t count;             /* At least `(height - 1) * row_stride_pixels + width`. */
    frusta_floats depth;      /* `empty_depth` where no point was drawn. */
    frusta_uint32s index;     /* FRUSTA_NO_POINT where no point was drawn. */
    size_t row_stride_pixels; /* 0 means the width. */
    float empty_depth;        /* The depth where no point was drawn, such as 0 or INFINITY. */
} frusta_image_rows;

/* Copies out each pixel's depth and index. `options` may be null. */
FRUSTA_C_API frusta_error frusta_point_image_read(const frusta_point_image* image,
                                                  const frusta_image_rows* out,
                                                  const frusta_options* options);

/* Zero is every member's default, and a null pointer to these options means all the defaults. */
typedef struct frusta_draw_options {
    uint32_t struct_size;
    double points_per_pixel;   /* Level of detail, for a baked cloud. 0 draws every point. */
    size_t first_index;        /* Added to each point's index, to tell clouds apart. */
    double size_in_pixels;     /* The side of a point's square, up to 256. 0 means 1. */
    double size_in_world;      /* The same in the units of the positions. The larger applies. */
    double max_size_in_pixels; /* As far as `size_in_world` may grow a point. 0 means 64. */
} frusta_draw_options;

/* Adds the visible points to the image. That of a calibrated camera holds what
 * frusta_calibrated_camera_image_measure says. */
FRUSTA_C_API frusta_error frusta_draw_points(frusta_camera_ref camera, frusta_cloud_ref cloud,
                                             frusta_point_image* image,
                                             const frusta_draw_options* options);

/* What frusta_find_hidden says of a point. */
enum { FRUSTA_SIGHT_OUT_OF_VIEW = 0, FRUSTA_SIGHT_HIDDEN = 1, FRUSTA_SIGHT_SEEN = 2 };

/* A point is hidden if a pixel within `radius` of its own holds something nearer by more than
 * `tolerance + relative_tolerance * distance`. If both are 0, or the pointer is null, each point
 * gets a tolerance for the slope of the surface around it, so that no surface hides itself. */
typedef struct frusta_hidden_options {
    uint32_t struct_size;
    double tolerance, relative_tolerance;
    size_t radius; /* Up to 64. */
} frusta_hidden_options;

/* One FRUSTA_SIGHT_... for each point, against an image drawn through the same camera. `count` is
 * the length of `out`. */
FRUSTA_C_API frusta_error frusta_find_hidden(frusta_camera_ref camera, frusta_cloud_ref cloud,
                                             const frusta_point_image* image,
                                             const frusta_hidden_options* options, frusta_bytes out,
                                             size_t count, size_t* hidden_count);

#endif
