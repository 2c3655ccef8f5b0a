#include "c_api/outputs.hpp"
#include "c_api/volumes.hpp"

#include <frusta/world_bounds.hpp>

using namespace frusta;
using namespace frusta::c_api;

static_assert(FRUSTA_MAX_VIEWS == max_views);

namespace {

Result<WorldBoxes> read_box_arrays(const frusta_box_arrays* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return WorldBoxes{{view(out->min_x), view(out->min_y), view(out->min_z)},
                          {view(out->max_x), view(out->max_y), view(out->max_z)}};
    });
}

Result<WorldSpheres> read_sphere_arrays(const frusta_sphere_arrays* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return WorldSpheres{{view(out->x), view(out->y), view(out->z)}, view(out->radius)};
    });
}

} // namespace

frusta_error frusta_cull_objects(const frusta_convex_volume* volume, const frusta_objects* objects,
                                 uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, cull_objects, object_of(volume), from_c(objects), span_of(kept, room));
}

frusta_error frusta_cull_objects_in_pieces(const frusta_convex_volume* volume,
                                           const frusta_objects* objects, uint32_t* kept,
                                           size_t room, frusta_piece_receiver receiver,
                                           size_t* count) {
    return call_into(count, cull_objects_in_pieces, object_of(volume), from_c(objects),
                     span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_objects(const frusta_convex_volume* volume,
                                       const frusta_objects* objects, size_t* count) {
    return call_into(count, count_kept_objects, object_of(volume), from_c(objects));
}

frusta_error frusta_frustum_cull_objects(const frusta_frustum* frustum,
                                         const frusta_objects* objects, uint32_t* kept, size_t room,
                                         size_t* count) {
    return call_into(count, cull_objects, object_of(frustum), from_c(objects), span_of(kept, room));
}

frusta_error frusta_frustum_cull_objects_in_pieces(const frusta_frustum* frustum,
                                                   const frusta_objects* objects, uint32_t* kept,
                                                   size_t room, frusta_piece_receiver receiver,
                                                   size_t* count) {
    return call_into(count, cull_objects_in_pieces, object_of(frustum), from_c(objects),
                     span_of(kept, room), from_c(receiver));
}

frusta_error frusta_frustum_count_kept_objects(const frusta_frustum* frustum,
                                               const frusta_objects* objects, size_t* count) {
    return call_into(count, count_kept_objects, object_of(frustum), from_c(objects));
}

frusta_error frusta_view_masks_of_boxes(frusta_convex_volume* const* views, size_t view_count,
                                        const frusta_boxes* boxes, frusta_uint32s masks,
                                        size_t count) {
    return call(FRUSTA_OVERLOADED(scattered_view_masks), read_views(views, view_count),
                from_c(boxes), strided(masks, count));
}

frusta_error frusta_view_masks_of_spheres(frusta_convex_volume* const* views, size_t view_count,
                                          const frusta_spheres* spheres, frusta_uint32s masks,
                                          size_t count) {
    return call(FRUSTA_OVERLOADED(scattered_view_masks), read_views(views, view_count),
                from_c(spheres), strided(masks, count));
}

frusta_error frusta_view_masks_of_objects(frusta_convex_volume* const* views, size_t view_count,
                                          const frusta_objects* objects, frusta_uint32s masks,
                                          size_t count) {
    return call(FRUSTA_OVERLOADED(scattered_view_masks), read_views(views, view_count),
                from_c(objects), strided(masks, count));
}

frusta_error frusta_world_boxes(const frusta_objects* objects, const frusta_box_arrays* out,
                                const frusta_options* options) {
    return call(world_boxes, from_c(objects), read_box_arrays(out), from_c(options));
}

frusta_error frusta_world_spheres(const frusta_objects* objects, const frusta_sphere_arrays* out,
                                  const frusta_options* options) {
    return call(world_spheres, from_c(objects), read_sphere_arrays(out), from_c(options));
}
