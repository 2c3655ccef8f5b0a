/* The way back through a real lens: from pixels to rays, to points, and to another camera's pixels.
 */
#ifndef FRUSTA_C_CALIBRATED_RAYS_H
#define FRUSTA_C_CALIBRATED_RAYS_H

#include <frusta/c/calibrated_camera.h>

/* For each pixel, the direction in the world from the camera, of length 1, or NaNs. */
FRUSTA_C_API frusta_error frusta_pixel_rays(const frusta_calibrated_camera* camera,
                                            const frusta_pixel_list* pixels,
                                            const frusta_points* directions);
/* `pixels` holds x, y and depth. A point is NaNs if its pixel has no ray. */
FRUSTA_C_API frusta_error frusta_calibrated_unproject(const frusta_calibrated_camera* camera,
                                                      const frusta_positions* pixels,
                                                      const frusta_points* out);
FRUSTA_C_API frusta_error frusta_calibrated_unproject_to_doubles(
    const frusta_calibrated_camera* camera, const frusta_positions* pixels,
    const frusta_double_points* out);

/* Room for places in a picture. */
typedef struct frusta_mapped_pixels {
    uint32_t struct_size;
    size_t count;
    frusta_floats x, y;
} frusta_mapped_pixels;

/* Where `to` sees the direction that `from` sees at each pixel, or NaN. */
FRUSTA_C_API frusta_error frusta_map_pixels(const frusta_calibrated_camera* from,
                                            const frusta_calibrated_camera* to,
                                            const frusta_pixel_list* pixels,
                                            const frusta_mapped_pixels* out);
/* The maps for `cv::remap`: row by row, one element for each pixel of `target`. */
FRUSTA_C_API frusta_error frusta_remap_maps(const frusta_calibrated_camera* source,
                                            const frusta_calibrated_camera* target,
                                            const frusta_mapped_pixels* maps);

#endif
