#include "c_api/volumes.hpp"

using namespace frusta;
using namespace frusta::c_api;

static_assert(FRUSTA_MAX_PLANES == ConvexVolume::max_planes);

namespace {

Result<ConvexVolume> volume_within(std::span<const frusta_plane> planes,
                                   const Options& options) noexcept {
    Plane copies[ConvexVolume::max_planes];
    FRUSTA_CHECK(unless(planes.size() <= std::size(copies), Error::too_many_planes));
    for (std::size_t i = 0; i < planes.size(); ++i) {
        copies[i] = {from_c(planes[i].normal), planes[i].offset};
    }
    return ConvexVolume::create({copies, planes.size()}, options);
}

Result<std::size_t> copy_planes(const ConvexVolume& volume, std::span<frusta_plane> room) noexcept {
    FRUSTA_CHECK(unless(volume.planes().size() <= room.size(), Error::output_too_small));
    deliver(volume.planes(), room.data());
    return volume.planes().size();
}

} // namespace

frusta_error frusta_convex_volume_create(const frusta_plane* planes, size_t count,
                                         const frusta_options* options,
                                         const frusta_allocator* allocator,
                                         frusta_convex_volume** out) {
    return create_handle(out, allocator, volume_within, span_of(planes, count), from_c(options));
}

frusta_error frusta_convex_volume_of(const frusta_frustum* frustum,
                                     const frusta_allocator* allocator,
                                     frusta_convex_volume** out) {
    return create_handle(out, allocator, FRUSTA_OVERLOADED(ConvexVolume::of), object_of(frustum));
}

frusta_error frusta_convex_volume_casters(const frusta_frustum* receivers,
                                          frusta_vec3 light_direction,
                                          const frusta_allocator* allocator,
                                          frusta_convex_volume** out) {
    return create_handle(out, allocator, ConvexVolume::casters, object_of(receivers),
                         from_c(light_direction));
}

void frusta_convex_volume_destroy(frusta_convex_volume* volume) {
    destroy_handle(volume);
}

frusta_error frusta_convex_volume_planes(const frusta_convex_volume* volume, frusta_plane* planes,
                                         size_t room, size_t* count) {
    return call_into(count, copy_planes, object_of(volume), span_of(planes, room));
}

frusta_error frusta_convex_volume_options(const frusta_convex_volume* volume, frusta_options* out) {
    return call_into(out, &ConvexVolume::options, object_of(volume));
}

frusta_error frusta_volume_classify_boxes(const frusta_convex_volume* volume,
                                          const frusta_boxes* boxes, frusta_bytes out,
                                          size_t count) {
    return call(FRUSTA_OVERLOADED_MEMBER(classify), object_of(volume), from_c(boxes),
                strided_as<Containment>(out, count));
}

frusta_error frusta_volume_classify_spheres(const frusta_convex_volume* volume,
                                            const frusta_spheres* spheres, frusta_bytes out,
                                            size_t count) {
    return call(FRUSTA_OVERLOADED_MEMBER(classify), object_of(volume), from_c(spheres),
                strided_as<Containment>(out, count));
}

frusta_error frusta_volume_classify_points(const frusta_convex_volume* volume,
                                           const frusta_positions* points, frusta_bytes out,
                                           size_t count) {
    return call(FRUSTA_OVERLOADED_MEMBER(classify), object_of(volume), from_c(points),
                strided_as<Containment>(out, count));
}

frusta_error frusta_volume_cull_boxes(const frusta_convex_volume* volume, const frusta_boxes* boxes,
                                      uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(volume), from_c(boxes),
                     span_of(kept, room));
}

frusta_error frusta_volume_cull_spheres(const frusta_convex_volume* volume,
                                        const frusta_spheres* spheres, uint32_t* kept, size_t room,
                                        size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(volume), from_c(spheres),
                     span_of(kept, room));
}

frusta_error frusta_volume_cull_points(const frusta_convex_volume* volume,
                                       const frusta_positions* points, uint32_t* kept, size_t room,
                                       size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull), object_of(volume), from_c(points),
                     span_of(kept, room));
}

frusta_error frusta_volume_cull_boxes_in_pieces(const frusta_convex_volume* volume,
                                                const frusta_boxes* boxes, uint32_t* kept,
                                                size_t room, frusta_piece_receiver receiver,
                                                size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull_in_pieces), object_of(volume),
                     from_c(boxes), span_of(kept, room), from_c(receiver));
}

frusta_error frusta_volume_cull_spheres_in_pieces(const frusta_convex_volume* volume,
                                                  const frusta_spheres* spheres, uint32_t* kept,
                                                  size_t room, frusta_piece_receiver receiver,
                                                  size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull_in_pieces), object_of(volume),
                     from_c(spheres), span_of(kept, room), from_c(receiver));
}

frusta_error frusta_volume_cull_points_in_pieces(const frusta_convex_volume* volume,
                                                 const frusta_positions* points, uint32_t* kept,
                                                 size_t room, frusta_piece_receiver receiver,
                                                 size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(cull_in_pieces), object_of(volume),
                     from_c(points), span_of(kept, room), from_c(receiver));
}

frusta_error frusta_volume_count_kept_boxes(const frusta_convex_volume* volume,
                                            const frusta_boxes* boxes, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(count_kept), object_of(volume), from_c(boxes));
}

frusta_error frusta_volume_count_kept_spheres(const frusta_convex_volume* volume,
                                              const frusta_spheres* spheres, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(count_kept), object_of(volume),
                     from_c(spheres));
}

frusta_error frusta_volume_count_kept_points(const frusta_convex_volume* volume,
                                             const frusta_positions* points, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(count_kept), object_of(volume),
                     from_c(points));
}
