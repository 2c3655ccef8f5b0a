#include "c_api/handle.hpp"

#include <frusta/frustum.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_frustum : Handle<Frustum> {};

namespace {

template <class Volumes>
Result<void> classify(const Frustum* frustum, const Volumes& volumes, frusta_bytes out,
                      std::size_t count) noexcept {
    auto* classes = reinterpret_cast<Containment*>(out.first);
    return frustum->classify(volumes, strided(classes, count, out.stride_bytes));
}

template <class Volumes>
Result<std::size_t> cull(const Frustum* frustum, const Volumes& volumes, std::uint32_t* kept,
                         std::size_t room) noexcept {
    if (kept == nullptr && room != 0) {
        return Error::null_pointer;
    }
    return frustum->cull(volumes, {kept, room});
}

template <class Volumes>
Result<std::size_t> count_kept(const Frustum* frustum, const Volumes& volumes) noexcept {
    return frustum->count_kept(volumes);
}

} // namespace

frusta_error frusta_frustum_create(const frusta_mat4* matrix, const frusta_conventions* conventions,
                                   const frusta_options* options, const frusta_allocator* allocator,
                                   frusta_frustum** out) {
    return create_handle(
        attempt(Frustum::create, from_c(matrix), from_c(conventions), from_c(options)), allocator,
        out);
}

void frusta_frustum_destroy(frusta_frustum* frustum) {
    destroy_handle(frustum);
}

frusta_error frusta_classify_boxes(const frusta_frustum* frustum, const frusta_boxes* boxes,
                                   frusta_bytes out, size_t count) {
    return call(classify<Boxes>, object_of(frustum), from_c(boxes), out, count);
}

frusta_error frusta_classify_spheres(const frusta_frustum* frustum, const frusta_spheres* spheres,
                                     frusta_bytes out, size_t count) {
    return call(classify<Spheres>, object_of(frustum), from_c(spheres), out, count);
}

frusta_error frusta_cull_boxes(const frusta_frustum* frustum, const frusta_boxes* boxes,
                               uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, cull<Boxes>, object_of(frustum), from_c(boxes), kept, room);
}

frusta_error frusta_cull_spheres(const frusta_frustum* frustum, const frusta_spheres* spheres,
                                 uint32_t* kept, size_t room, size_t* count) {
    return call_into(count, cull<Spheres>, object_of(frustum), from_c(spheres), kept, room);
}

frusta_error frusta_count_kept_boxes(const frusta_frustum* frustum, const frusta_boxes* boxes,
                                     size_t* count) {
    return call_into(count, count_kept<Boxes>, object_of(frustum), from_c(boxes));
}

frusta_error frusta_count_kept_spheres(const frusta_frustum* frustum, const frusta_spheres* spheres,
                                       size_t* count) {
    return call_into(count, count_kept<Spheres>, object_of(frustum), from_c(spheres));
}
