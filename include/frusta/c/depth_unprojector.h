/* From a depth sensor's images to points in the world. */
#ifndef FRUSTA_C_DEPTH_UNPROJECTOR_H
#define FRUSTA_C_DEPTH_UNPROJECTOR_H

#include <frusta/c/calibrated_camera.h>

/* An image of the camera's size, with its top row first. Zero, NaN, infinity and negative depths
 * are holes, and so are those beyond the camera's near and far limits. */
typedef struct frusta_sensor_depth {
    uint32_t struct_size;
    uint32_t format;         /* FRUSTA_FORMAT_FLOAT32 or FRUSTA_FORMAT_UINT16. */
    const void* first;       /* The top left pixel. */
    size_t width, height;    /* In pixels. */
    size_t row_stride_bytes; /* 0 means no gaps. */
    double scale; /* From a value to a depth: 0.001 for millimetres and a pose in metres. */
} frusta_sensor_depth;

/* Room for the points of a depth image. */
typedef struct frusta_depth_points {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y, z;
    frusta_uint32s index; /* The point's pixel: `row * width + column`. */
} frusta_depth_points;

/* The same in double, for map coordinates. */
typedef struct frusta_double_depth_points {
    uint32_t struct_size;
    size_t count;
    frusta_doubles x, y, z;
    frusta_uint32s index;
} frusta_double_depth_points;

/* A copy of a camera, with the ray of each pixel. Threads may share one while its pose stays the
 * same. */
typedef struct frusta_depth_unprojector frusta_depth_unprojector;

/* Takes up to 12 bytes a pixel from `allocator`, which may be null. */
FRUSTA_C_API frusta_error frusta_depth_unprojector_create(const frusta_calibrated_camera* camera,
                                                          const frusta_allocator* allocator,
                                                          frusta_depth_unprojector** out);
/* Null does nothing. */
FRUSTA_C_API void frusta_depth_unprojector_destroy(frusta_depth_unprojector* unprojector);

/* Moves the camera, and keeps the rays. */
FRUSTA_C_API frusta_error frusta_depth_unprojector_set_pose(frusta_depth_unprojector* unprojector,
                                                            const frusta_opencv_pose* pose);
/* Changes how the camera moves, and keeps the rays. */
FRUSTA_C_API frusta_error frusta_depth_unprojector_set_rolling_shutter(
    frusta_depth_unprojector* unprojector, const frusta_rolling_shutter* shutter);
/* Overwrites the existing handle `out`. */
FRUSTA_C_API frusta_error frusta_depth_unprojector_camera(
    const frusta_depth_unprojector* unprojector, frusta_calibrated_camera* out);

/* One point for each pixel, row by row. It is NaNs at a hole, or where the pixel has no ray. */
FRUSTA_C_API frusta_error frusta_depth_unproject(const frusta_depth_unprojector* unprojector,
                                                 const frusta_sensor_depth* image,
                                                 const frusta_points* out);
FRUSTA_C_API frusta_error frusta_depth_unproject_to_doubles(
    const frusta_depth_unprojector* unprojector, const frusta_sensor_depth* image,
    const frusta_double_points* out);
/* Only the points that are not NaNs, in order. */
FRUSTA_C_API frusta_error frusta_depth_unproject_valid(const frusta_depth_unprojector* unprojector,
                                                       const frusta_sensor_depth* image,
                                                       const frusta_depth_points* out,
                                                       size_t* count);
FRUSTA_C_API frusta_error frusta_depth_unproject_valid_to_doubles(
    const frusta_depth_unprojector* unprojector, const frusta_sensor_depth* image,
    const frusta_double_depth_points* out, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_depth_unproject_valid_in_pieces(
    const frusta_depth_unprojector* unprojector, const frusta_sensor_depth* image,
    const frusta_depth_points* out, frusta_piece_receiver receiver, size_t* count);
FRUSTA_C_API frusta_error frusta_depth_unproject_valid_to_doubles_in_pieces(
    const frusta_depth_unprojector* unprojector, const frusta_sensor_depth* image,
    const frusta_double_depth_points* out, frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_depth_count_valid(const frusta_depth_unprojector* unprojector,
                                                   const frusta_sensor_depth* image, size_t* count);

#endif
