#include "c_api/draws.hpp"
#include "c_api/handle.hpp"

#include <frusta/depth_order.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<SortOptions> read_sort_options(const frusta_sort_options* options) noexcept {
    if (options == nullptr) {
        return SortOptions{};
    }
    FRUSTA_CHECK(check_sized(options));
    FRUSTA_CHECK(unless(options->back_to_front <= 1, Error::unknown_enum_value));
    return SortOptions{options->back_to_front == 1, options->margin};
}

Result<TriangleSortOptions>
read_sort_options(const frusta_triangle_sort_options* options) noexcept {
    if (options == nullptr) {
        return TriangleSortOptions{};
    }
    FRUSTA_CHECK(check_sized(options));
    FRUSTA_CHECK(unless(options->back_to_front <= 1, Error::unknown_enum_value));
    return TriangleSortOptions{options->back_to_front == 1, saturated<Cull>(options->cull),
                               saturated<Winding>(options->front)};
}

template <class Things, class OptionsInC>
frusta_error sort_from_c(const frusta_projector* projector, const Result<Things>& things,
                         frusta_sort_scratch scratch, const OptionsInC* options, uint32_t* order,
                         size_t room, size_t* count) noexcept {
    return call_into(count, FRUSTA_OVERLOADED(sort_by_depth), object_of(projector), things,
                     span_of(scratch.first, scratch.count), span_of(order, room),
                     read_sort_options(options));
}

} // namespace

frusta_error frusta_sort_scratch_size(size_t elements, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(sort_scratch_size), elements);
}

frusta_error frusta_sort_scratch_size_of_mesh(const frusta_mesh* mesh, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(sort_scratch_size), read_mesh(mesh));
}

frusta_error frusta_sort_points_by_depth(const frusta_projector* projector,
                                         const frusta_positions* positions,
                                         frusta_sort_scratch scratch,
                                         const frusta_sort_options* options, uint32_t* order,
                                         size_t room, size_t* count) {
    return sort_from_c(projector, from_c(positions), scratch, options, order, room, count);
}

frusta_error frusta_sort_spheres_by_depth(const frusta_projector* projector,
                                          const frusta_spheres* spheres,
                                          frusta_sort_scratch scratch,
                                          const frusta_sort_options* options, uint32_t* order,
                                          size_t room, size_t* count) {
    return sort_from_c(projector, from_c(spheres), scratch, options, order, room, count);
}

frusta_error frusta_sort_boxes_by_depth(const frusta_projector* projector,
                                        const frusta_boxes* boxes, frusta_sort_scratch scratch,
                                        const frusta_sort_options* options, uint32_t* order,
                                        size_t room, size_t* count) {
    return sort_from_c(projector, from_c(boxes), scratch, options, order, room, count);
}

frusta_error frusta_sort_objects_by_depth(const frusta_projector* projector,
                                          const frusta_objects* objects,
                                          frusta_sort_scratch scratch,
                                          const frusta_sort_options* options, uint32_t* order,
                                          size_t room, size_t* count) {
    return sort_from_c(projector, from_c(objects), scratch, options, order, room, count);
}

frusta_error frusta_sort_triangles_by_depth(const frusta_projector* projector,
                                            const frusta_mesh* mesh, frusta_sort_scratch scratch,
                                            const frusta_triangle_sort_options* options,
                                            uint32_t* order, size_t room, size_t* count) {
    return sort_from_c(projector, read_mesh(mesh), scratch, options, order, room, count);
}
