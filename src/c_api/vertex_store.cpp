#include "c_api/handle.hpp"

#include <frusta/vertex_store.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_vertex_store : Handle<VertexStore> {};

frusta_error frusta_vertex_store_create(size_t count, const frusta_allocator* allocator,
                                        frusta_vertex_store** out) {
    return create_handle(out, allocator, FRUSTA_OVERLOADED(VertexStore::create), count,
                         from_c(allocator));
}

frusta_error frusta_vertex_store_from_positions(const frusta_positions* positions,
                                                const frusta_allocator* allocator,
                                                frusta_vertex_store** out) {
    return create_handle(out, allocator, FRUSTA_OVERLOADED(VertexStore::create), from_c(positions),
                         from_c(allocator));
}

frusta_error frusta_vertex_store_create_relative(const frusta_positions* doubles,
                                                 frusta_vec3 origin,
                                                 const frusta_allocator* allocator,
                                                 frusta_vertex_store** out) {
    return create_handle(out, allocator, VertexStore::create_relative, from_c(doubles),
                         from_c(origin), from_c(allocator));
}

frusta_error frusta_vertex_store_update(frusta_vertex_store* store,
                                        const frusta_positions* positions) {
    return call(FRUSTA_OVERLOADED_MEMBER(update), object_of(store), from_c(positions));
}

frusta_error frusta_vertex_store_update_range(frusta_vertex_store* store, size_t first,
                                              const frusta_positions* positions) {
    return call(FRUSTA_OVERLOADED_MEMBER(update), object_of(store), first, from_c(positions));
}

frusta_error frusta_vertex_store_update_relative(frusta_vertex_store* store, size_t first,
                                                 const frusta_positions* doubles,
                                                 frusta_vec3 origin) {
    return call(&VertexStore::update_relative, object_of(store), first, from_c(doubles),
                from_c(origin));
}

void frusta_vertex_store_destroy(frusta_vertex_store* store) {
    destroy_handle(store);
}

frusta_error frusta_vertex_store_resize(frusta_vertex_store* store, size_t count) {
    return call(&VertexStore::resize, object_of(store), count);
}

frusta_error frusta_vertex_store_reserve(frusta_vertex_store* store, size_t count) {
    return call(&VertexStore::reserve, object_of(store), count);
}

frusta_error frusta_vertex_store_size(const frusta_vertex_store* store, size_t* count) {
    return call_into(count, &VertexStore::size, object_of(store));
}

frusta_error frusta_vertex_store_capacity(const frusta_vertex_store* store, size_t* count) {
    return call_into(count, &VertexStore::capacity, object_of(store));
}

frusta_error frusta_vertex_store_positions(const frusta_vertex_store* store,
                                           frusta_positions* out) {
    const auto view = [](const VertexStore& vertices) {
        return frusta_positions_planar(vertices.x().data(), vertices.y().data(),
                                       vertices.z().data(), vertices.size());
    };
    return call_into(out, view, object_of(store));
}

frusta_error frusta_vertex_store_points(frusta_vertex_store* store, frusta_points* out) {
    const auto view = [](VertexStore& vertices) {
        return frusta_points{sizeof(frusta_points),
                             vertices.size(),
                             {vertices.x().data(), 0},
                             {vertices.y().data(), 0},
                             {vertices.z().data(), 0}};
    };
    return call_into(out, view, object_of(store));
}
