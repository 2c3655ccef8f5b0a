/* One camera's depth image, as another camera sees it. */
#ifndef FRUSTA_C_REGISTER_DEPTH_H
#define FRUSTA_C_REGISTER_DEPTH_H

#include <frusta/c/depth_unprojector.h>
#include <frusta/c/point_image.h>

/* Zero is every member's default, and a null pointer to these options means all the defaults. */
typedef struct frusta_register_options {
    uint32_t struct_size;
    /* Neighbours whose depths differ by no more than this fraction are one surface. 0 means 0.02.
     */
    double roughness;
    size_t first_index; /* Added to each pixel's number, to tell sensors apart. */
} frusta_register_options;

/* Adds the surface that `depth` measures to `image`, as `camera` sees it. A pixel gets the depth at
 * its centre, and the index `row * width + column` of the sensor's pixel that it shows. */
FRUSTA_C_API frusta_error frusta_register_depth(const frusta_depth_unprojector* sensor,
                                                const frusta_sensor_depth* depth,
                                                const frusta_calibrated_camera* camera,
                                                frusta_point_image* image,
                                                const frusta_register_options* options);

#endif
