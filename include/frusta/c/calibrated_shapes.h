/* Baked clouds, bounds and lines through a calibrated camera. */
#ifndef FRUSTA_C_CALIBRATED_SHAPES_H
#define FRUSTA_C_CALIBRATED_SHAPES_H

#include <frusta/c/baked_store.h>
#include <frusta/c/calibrated_camera.h>
#include <frusta/c/convex_volume.h>
#include <frusta/c/lines.h>
#include <frusta/c/screen_rects.h>

/* The points, bits and indices of frusta_calibrated_project_visible, in the store's own order. */
FRUSTA_C_API frusta_error frusta_calibrated_baked_project_visible(
    const frusta_calibrated_camera* camera, const frusta_baked_store* cloud, double margin,
    const frusta_visible_points* out, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_calibrated_baked_project_visible_in_pieces(
    const frusta_calibrated_camera* camera, const frusta_baked_store* cloud, double margin,
    const frusta_visible_points* out, frusta_piece_receiver receiver, size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_calibrated_baked_count_visible(
    const frusta_calibrated_camera* camera, const frusta_baked_store* cloud, double margin,
    size_t* count);

/* A volume for culling, which holds all that the camera sees and a little more. A wide camera's is
 * a union of convex parts, and lists no planes. `allocator` may be null. */
FRUSTA_C_API frusta_error frusta_convex_volume_of_calibrated(const frusta_calibrated_camera* camera,
                                                             const frusta_allocator* allocator,
                                                             frusta_convex_volume** out);

/* The rectangle around what the camera sees of each, cut to the image. */
FRUSTA_C_API frusta_error frusta_calibrated_project_boxes(const frusta_calibrated_camera* camera,
                                                          const frusta_boxes* boxes,
                                                          const frusta_screen_rects* out);
FRUSTA_C_API frusta_error frusta_calibrated_project_objects(const frusta_calibrated_camera* camera,
                                                            const frusta_objects* objects,
                                                            const frusta_screen_rects* out);

/* Each line as polylines that stray from its curve by at most `tolerance` pixels, for which 0.25 is
 * a good choice. `guard_band` widens the image, and `room` is the length of `out`. */
FRUSTA_C_API frusta_error frusta_calibrated_clip_lines(const frusta_calibrated_camera* camera,
                                                       const frusta_mesh* mesh, double guard_band,
                                                       double tolerance, frusta_screen_line* out,
                                                       size_t room, size_t* count);
/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_calibrated_clip_lines_in_pieces(
    const frusta_calibrated_camera* camera, const frusta_mesh* mesh, double guard_band,
    double tolerance, frusta_screen_line* out, size_t room, frusta_piece_receiver receiver,
    size_t* count);
/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_calibrated_count_clipped_lines(
    const frusta_calibrated_camera* camera, const frusta_mesh* mesh, double guard_band,
    double tolerance, size_t* count);

#endif
