#include "base/attributes.hpp"
#include "base/function_ref.hpp"
#include "c_api/volumes.hpp"

#include <frusta/baked_boxes.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_baked_boxes : Handle<BakedBoxes> {};

namespace {

/// One copy for both inputs, since moving a tree into its handle takes much code.
FRUSTA_NOINLINE frusta_error create_baked_boxes(frusta_baked_boxes** out,
                                                const frusta_allocator* allocator,
                                                FunctionRef<Result<BakedBoxes>()> create) noexcept {
    return create_handle(
        out, allocator, [](const auto& make) { return make(); }, create);
}

template <class Bounds>
frusta_error bake_from_c(const Bounds* bounds, const frusta_options* options,
                         const frusta_allocator* allocator, frusta_baked_boxes** out) noexcept {
    return create_baked_boxes(out, allocator, [&] {
        return attempt(FRUSTA_OVERLOADED(BakedBoxes::create), from_c(bounds), from_c(allocator),
                       from_c(options));
    });
}

} // namespace

frusta_error frusta_baked_boxes_create(const frusta_boxes* boxes, const frusta_options* options,
                                       const frusta_allocator* allocator,
                                       frusta_baked_boxes** out) {
    return bake_from_c(boxes, options, allocator, out);
}

frusta_error frusta_baked_boxes_create_from_objects(const frusta_objects* objects,
                                                    const frusta_options* options,
                                                    const frusta_allocator* allocator,
                                                    frusta_baked_boxes** out) {
    return bake_from_c(objects, options, allocator, out);
}

void frusta_baked_boxes_destroy(frusta_baked_boxes* boxes) {
    destroy_handle(boxes);
}

frusta_error frusta_baked_boxes_size(const frusta_baked_boxes* boxes, size_t* count) {
    return call_into(count, &BakedBoxes::size, object_of(boxes));
}

frusta_error frusta_cull_baked_boxes(const frusta_frustum* frustum, const frusta_baked_boxes* boxes,
                                     uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(frustum), object_of(boxes),
                     span_of(kept, room));
}

frusta_error frusta_volume_cull_baked_boxes(const frusta_convex_volume* volume,
                                            const frusta_baked_boxes* boxes, uint32_t* kept,
                                            size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(volume), object_of(boxes),
                     span_of(kept, room));
}

frusta_error frusta_view_masks_of_baked_boxes(frusta_convex_volume* const* views, size_t view_count,
                                              const frusta_baked_boxes* boxes, uint32_t* kept,
                                              uint32_t* masks, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(scattered_view_masks), read_views(views, view_count),
                     object_of(boxes), span_of(kept, room), span_of(masks, room));
}
