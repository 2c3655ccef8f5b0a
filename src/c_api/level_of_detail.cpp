#include "c_api/handle.hpp"

#include <frusta/level_of_detail.hpp>

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_screen_sizes_of_boxes(const frusta_projector* projector,
                                          const frusta_boxes* boxes, frusta_floats pixels,
                                          size_t count) {
    return call(FRUSTA_OVERLOADED(screen_sizes), object_of(projector), from_c(boxes),
                strided(pixels, count));
}

frusta_error frusta_screen_sizes_of_spheres(const frusta_projector* projector,
                                            const frusta_spheres* spheres, frusta_floats pixels,
                                            size_t count) {
    return call(FRUSTA_OVERLOADED(screen_sizes), object_of(projector), from_c(spheres),
                strided(pixels, count));
}

frusta_error frusta_screen_sizes_of_objects(const frusta_projector* projector,
                                            const frusta_objects* objects, frusta_floats pixels,
                                            size_t count) {
    return call(FRUSTA_OVERLOADED(screen_sizes), object_of(projector), from_c(objects),
                strided(pixels, count));
}

frusta_error frusta_cull_boxes_by_size(const frusta_projector* projector, const frusta_boxes* boxes,
                                       double least_pixels, uint32_t* kept, size_t room,
                                       size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(cull_by_size), object_of(projector), from_c(boxes),
                     least_pixels, span_of(kept, room));
}

frusta_error frusta_cull_boxes_by_size_in_pieces(const frusta_projector* projector,
                                                 const frusta_boxes* boxes, double least_pixels,
                                                 uint32_t* kept, size_t room,
                                                 frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(cull_by_size_in_pieces), object_of(projector),
                     from_c(boxes), least_pixels, span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_boxes_by_size(const frusta_projector* projector,
                                             const frusta_boxes* boxes, double least_pixels,
                                             size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_kept_by_size), object_of(projector),
                     from_c(boxes), least_pixels);
}

frusta_error frusta_cull_spheres_by_size(const frusta_projector* projector,
                                         const frusta_spheres* spheres, double least_pixels,
                                         uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(cull_by_size), object_of(projector), from_c(spheres),
                     least_pixels, span_of(kept, room));
}

frusta_error frusta_cull_spheres_by_size_in_pieces(const frusta_projector* projector,
                                                   const frusta_spheres* spheres,
                                                   double least_pixels, uint32_t* kept, size_t room,
                                                   frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(cull_by_size_in_pieces), object_of(projector),
                     from_c(spheres), least_pixels, span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_spheres_by_size(const frusta_projector* projector,
                                               const frusta_spheres* spheres, double least_pixels,
                                               size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_kept_by_size), object_of(projector),
                     from_c(spheres), least_pixels);
}

frusta_error frusta_cull_objects_by_size(const frusta_projector* projector,
                                         const frusta_objects* objects, double least_pixels,
                                         uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(cull_by_size), object_of(projector), from_c(objects),
                     least_pixels, span_of(kept, room));
}

frusta_error frusta_cull_objects_by_size_in_pieces(const frusta_projector* projector,
                                                   const frusta_objects* objects,
                                                   double least_pixels, uint32_t* kept, size_t room,
                                                   frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(cull_by_size_in_pieces), object_of(projector),
                     from_c(objects), least_pixels, span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_objects_by_size(const frusta_projector* projector,
                                               const frusta_objects* objects, double least_pixels,
                                               size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_kept_by_size), object_of(projector),
                     from_c(objects), least_pixels);
}

frusta_error frusta_nearest_w_of_boxes(const frusta_projector* projector, const frusta_boxes* boxes,
                                       frusta_floats out, size_t count) {
    return call(FRUSTA_OVERLOADED(nearest_w), object_of(projector), from_c(boxes),
                strided(out, count));
}

frusta_error frusta_nearest_w_of_spheres(const frusta_projector* projector,
                                         const frusta_spheres* spheres, frusta_floats out,
                                         size_t count) {
    return call(FRUSTA_OVERLOADED(nearest_w), object_of(projector), from_c(spheres),
                strided(out, count));
}

frusta_error frusta_nearest_w_of_objects(const frusta_projector* projector,
                                         const frusta_objects* objects, frusta_floats out,
                                         size_t count) {
    return call(FRUSTA_OVERLOADED(nearest_w), object_of(projector), from_c(objects),
                strided(out, count));
}
