// From window coordinates back to positions, rays and distances.
#include "c_api/handle.hpp"

#include <frusta/linear_depth.hpp>
#include <frusta/unprojector.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTBEGIN(readability-identifier-naming): C names
struct frusta_unprojector : Handle<Unprojector> {};
struct frusta_linear_depth : Handle<LinearDepth> {};
// NOLINTEND(readability-identifier-naming)

frusta_error frusta_unprojector_create(const frusta_mat4* matrix, const frusta_viewport* viewport,
                                       const frusta_conventions* conventions,
                                       const frusta_options* options,
                                       const frusta_allocator* allocator,
                                       frusta_unprojector** out) {
    return create_handle(out, allocator, Unprojector::create, from_c(matrix), from_c(viewport),
                         from_c(conventions), from_c(options));
}

frusta_error frusta_unprojector_of(const frusta_projector* projector,
                                   const frusta_allocator* allocator, frusta_unprojector** out) {
    return create_handle(out, allocator, Unprojector::of, object_of(projector));
}

void frusta_unprojector_destroy(frusta_unprojector* unprojector) {
    destroy_handle(unprojector);
}

frusta_error frusta_unproject(const frusta_unprojector* unprojector, const frusta_positions* window,
                              const frusta_points* out) {
    return call(FRUSTA_OVERLOADED_MEMBER(unproject), object_of(unprojector), from_c(window),
                from_c(out));
}

frusta_error frusta_unproject_to_doubles(const frusta_unprojector* unprojector,
                                         const frusta_positions* window,
                                         const frusta_double_points* out) {
    return call(FRUSTA_OVERLOADED_MEMBER(unproject), object_of(unprojector), from_c(window),
                from_c(out));
}

frusta_error frusta_unproject_image(const frusta_unprojector* unprojector, const float* depths,
                                    size_t width, size_t height, size_t row_stride_bytes,
                                    const frusta_points* out) {
    return call(FRUSTA_OVERLOADED_MEMBER(unproject_image), object_of(unprojector),
                DepthImage{depths, width, height, row_stride_bytes}, from_c(out));
}

frusta_error frusta_unproject_image_to_doubles(const frusta_unprojector* unprojector,
                                               const float* depths, size_t width, size_t height,
                                               size_t row_stride_bytes,
                                               const frusta_double_points* out) {
    return call(FRUSTA_OVERLOADED_MEMBER(unproject_image), object_of(unprojector),
                DepthImage{depths, width, height, row_stride_bytes}, from_c(out));
}

frusta_error frusta_unproject_point(const frusta_unprojector* unprojector, double x, double y,
                                    double depth, frusta_vec3* out) {
    return call_into(out, &Unprojector::unproject_point, object_of(unprojector), x, y, depth);
}

frusta_error frusta_pick_ray(const frusta_unprojector* unprojector, double x, double y,
                             frusta_ray* out) {
    return call_into(out, &Unprojector::pick_ray, object_of(unprojector), x, y);
}

frusta_error frusta_linear_depth_create(const frusta_mat4* lens, const frusta_viewport* viewport,
                                        const frusta_conventions* conventions,
                                        const frusta_options* options,
                                        const frusta_allocator* allocator,
                                        frusta_linear_depth** out) {
    return create_handle(out, allocator, LinearDepth::create, from_c(lens), from_c(viewport),
                         from_c(conventions), from_c(options));
}

void frusta_linear_depth_destroy(frusta_linear_depth* linear_depth) {
    destroy_handle(linear_depth);
}

frusta_error frusta_linear_depth_distance(const frusta_linear_depth* linear_depth, double depth,
                                          double* out) {
    return call_into(out, &LinearDepth::distance, object_of(linear_depth), depth);
}

frusta_error frusta_linear_depth_distances(const frusta_linear_depth* linear_depth,
                                           frusta_const_floats depths, frusta_floats out,
                                           size_t count) {
    return call(&LinearDepth::distances, object_of(linear_depth), strided(depths, count),
                strided(out, count));
}
