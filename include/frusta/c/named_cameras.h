/* Calibrated cameras as others describe them: by COLMAP's models, and by spans of angles. */
#ifndef FRUSTA_C_NAMED_CAMERAS_H
#define FRUSTA_C_NAMED_CAMERAS_H

#include <frusta/c/calibrated_camera.h>

/* How many parameters COLMAP's model of this name has. */
FRUSTA_C_API frusta_error frusta_colmap_parameter_count(const char* model, size_t* out);

/* From a line of COLMAP's `cameras.txt`. As there, the first pixel's centre is at (0.5, 0.5). In
 * each call of this file, `pose`, `options` and `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_from_colmap(
    const char* model, double width, double height, const double* parameters, size_t count,
    const frusta_opencv_pose* pose, const frusta_options* options,
    const frusta_allocator* allocator, frusta_calibrated_camera** out);

/* Columns are evenly spaced in azimuth, and rows in elevation. The angles, in radians, are those of
 * the image's outer edges. Where both ends of a span are 0, it is the whole sphere's. `z_near` and
 * `z_far` limit the distance, unless they are 0. */
typedef struct frusta_spherical_image {
    uint32_t struct_size;
    uint32_t pixel_center;
    double width, height;
    double min_elevation, max_elevation;
    double min_azimuth, max_azimuth;
    double z_near, z_far;
} frusta_spherical_image;

/* An equirectangular picture, in a camera's frame: z is ahead, and azimuth grows to the right. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_panorama(const frusta_spherical_image* image,
                                                            const frusta_opencv_pose* pose,
                                                            const frusta_options* options,
                                                            const frusta_allocator* allocator,
                                                            frusta_calibrated_camera** out);
/* The same in a LiDAR's frame: x is ahead, z is up, and azimuth grows to the left, toward y. */
FRUSTA_C_API frusta_error frusta_calibrated_camera_range_image(const frusta_spherical_image* image,
                                                               const frusta_opencv_pose* pose,
                                                               const frusta_options* options,
                                                               const frusta_allocator* allocator,
                                                               frusta_calibrated_camera** out);

#endif
