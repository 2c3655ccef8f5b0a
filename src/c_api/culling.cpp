#include "c_api/volumes.hpp"

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_frustum_create(const frusta_mat4* matrix, const frusta_conventions* conventions,
                                   const frusta_options* options, const frusta_allocator* allocator,
                                   frusta_frustum** out) {
    return create_handle(out, allocator, Frustum::create, from_c(matrix), from_c(conventions),
                         from_c(options));
}

frusta_error frusta_frustum_of(const frusta_projector* projector, const frusta_allocator* allocator,
                               frusta_frustum** out) {
    return create_handle(out, allocator, Frustum::of, object_of(projector));
}

void frusta_frustum_destroy(frusta_frustum* frustum) {
    destroy_handle(frustum);
}

frusta_error frusta_frustum_planes(const frusta_frustum* frustum, frusta_plane out[6]) {
    return call_into(out, FRUSTA_OVERLOADED_MEMBER(planes), object_of(frustum));
}

frusta_error frusta_frustum_corners(const frusta_frustum* frustum, frusta_vec3 out[8]) {
    return call_into(out, &Frustum::corners, object_of(frustum));
}

frusta_error frusta_frustum_options(const frusta_frustum* frustum, frusta_options* out) {
    return call_into(out, &Frustum::options, object_of(frustum));
}

frusta_error frusta_classify_boxes(const frusta_frustum* frustum, const frusta_boxes* boxes,
                                   frusta_bytes out, size_t count) {
    return call(FRUSTA_OVERLOADED_MEMBER(classify), object_of(frustum), from_c(boxes),
                strided_as<Containment>(out, count));
}

frusta_error frusta_classify_spheres(const frusta_frustum* frustum, const frusta_spheres* spheres,
                                     frusta_bytes out, size_t count) {
    return call(FRUSTA_OVERLOADED_MEMBER(classify), object_of(frustum), from_c(spheres),
                strided_as<Containment>(out, count));
}

frusta_error frusta_cull_boxes(const frusta_frustum* frustum, const frusta_boxes* boxes,
                               uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(frustum), from_c(boxes),
                     span_of(kept, room));
}

frusta_error frusta_cull_spheres(const frusta_frustum* frustum, const frusta_spheres* spheres,
                                 uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(frustum), from_c(spheres),
                     span_of(kept, room));
}

frusta_error frusta_cull_boxes_in_pieces(const frusta_frustum* frustum, const frusta_boxes* boxes,
                                         uint32_t* kept, size_t room,
                                         frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull_in_pieces), object_of(frustum),
                     from_c(boxes), span_of(kept, room), from_c(receiver));
}

frusta_error frusta_cull_spheres_in_pieces(const frusta_frustum* frustum,
                                           const frusta_spheres* spheres, uint32_t* kept,
                                           size_t room, frusta_piece_receiver receiver,
                                           size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull_in_pieces), object_of(frustum),
                     from_c(spheres), span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_boxes(const frusta_frustum* frustum, const frusta_boxes* boxes,
                                     size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(count_kept), object_of(frustum),
                     from_c(boxes));
}

frusta_error frusta_count_kept_spheres(const frusta_frustum* frustum, const frusta_spheres* spheres,
                                       size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(count_kept), object_of(frustum),
                     from_c(spheres));
}

frusta_error frusta_classify_points(const frusta_frustum* frustum, const frusta_positions* points,
                                    frusta_bytes out, size_t count) {
    return call(FRUSTA_OVERLOADED_MEMBER(classify), object_of(frustum), from_c(points),
                strided_as<Containment>(out, count));
}

frusta_error frusta_cull_points(const frusta_frustum* frustum, const frusta_positions* points,
                                uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(frustum), from_c(points),
                     span_of(kept, room));
}

frusta_error frusta_cull_points_in_pieces(const frusta_frustum* frustum,
                                          const frusta_positions* points, uint32_t* kept,
                                          size_t room, frusta_piece_receiver receiver,
                                          size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull_in_pieces), object_of(frustum),
                     from_c(points), span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_points(const frusta_frustum* frustum, const frusta_positions* points,
                                      size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(count_kept), object_of(frustum),
                     from_c(points));
}
