/* How large and how near bounds are: for choosing a level of detail, dropping specks, and sorting.
 */
#ifndef FRUSTA_C_LEVEL_OF_DETAIL_H
#define FRUSTA_C_LEVEL_OF_DETAIL_H

#include <frusta/c/objects.h>

/* The diameter in pixels of the sphere around each, when the camera looks straight at it. `count`
 * is the length of `pixels`. */
FRUSTA_C_API frusta_error frusta_screen_sizes_of_boxes(const frusta_projector* projector,
                                                       const frusta_boxes* boxes,
                                                       frusta_floats pixels, size_t count);
FRUSTA_C_API frusta_error frusta_screen_sizes_of_spheres(const frusta_projector* projector,
                                                         const frusta_spheres* spheres,
                                                         frusta_floats pixels, size_t count);
FRUSTA_C_API frusta_error frusta_screen_sizes_of_objects(const frusta_projector* projector,
                                                         const frusta_objects* objects,
                                                         frusta_floats pixels, size_t count);

/* The indices of those in view whose size is at least `least_pixels`. `room` is the length of
 * `kept`. */
FRUSTA_C_API frusta_error frusta_cull_boxes_by_size(const frusta_projector* projector,
                                                    const frusta_boxes* boxes, double least_pixels,
                                                    uint32_t* kept, size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_cull_spheres_by_size(const frusta_projector* projector,
                                                      const frusta_spheres* spheres,
                                                      double least_pixels, uint32_t* kept,
                                                      size_t room, size_t* count);
FRUSTA_C_API frusta_error frusta_cull_objects_by_size(const frusta_projector* projector,
                                                      const frusta_objects* objects,
                                                      double least_pixels, uint32_t* kept,
                                                      size_t room, size_t* count);

/* The same, handed to `receiver` in pieces. */
FRUSTA_C_API frusta_error frusta_cull_boxes_by_size_in_pieces(
    const frusta_projector* projector, const frusta_boxes* boxes, double least_pixels,
    uint32_t* kept, size_t room, frusta_piece_receiver receiver, size_t* count);
FRUSTA_C_API frusta_error frusta_cull_spheres_by_size_in_pieces(
    const frusta_projector* projector, const frusta_spheres* spheres, double least_pixels,
    uint32_t* kept, size_t room, frusta_piece_receiver receiver, size_t* count);
FRUSTA_C_API frusta_error frusta_cull_objects_by_size_in_pieces(
    const frusta_projector* projector, const frusta_objects* objects, double least_pixels,
    uint32_t* kept, size_t room, frusta_piece_receiver receiver, size_t* count);

/* The exact room that this result needs. */
FRUSTA_C_API frusta_error frusta_count_kept_boxes_by_size(const frusta_projector* projector,
                                                          const frusta_boxes* boxes,
                                                          double least_pixels, size_t* count);
FRUSTA_C_API frusta_error frusta_count_kept_spheres_by_size(const frusta_projector* projector,
                                                            const frusta_spheres* spheres,
                                                            double least_pixels, size_t* count);
FRUSTA_C_API frusta_error frusta_count_kept_objects_by_size(const frusta_projector* projector,
                                                            const frusta_objects* objects,
                                                            double least_pixels, size_t* count);

/* The least clip w of any point of each, which is never NaN. `count` is the length of `out`. */
FRUSTA_C_API frusta_error frusta_nearest_w_of_boxes(const frusta_projector* projector,
                                                    const frusta_boxes* boxes, frusta_floats out,
                                                    size_t count);
FRUSTA_C_API frusta_error frusta_nearest_w_of_spheres(const frusta_projector* projector,
                                                      const frusta_spheres* spheres,
                                                      frusta_floats out, size_t count);
FRUSTA_C_API frusta_error frusta_nearest_w_of_objects(const frusta_projector* projector,
                                                      const frusta_objects* objects,
                                                      frusta_floats out, size_t count);

#endif
