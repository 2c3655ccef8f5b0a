#include "c_api/handle.hpp"

#include <frusta/screen_store.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_screen_store : Handle<ScreenStore> {};

frusta_error frusta_screen_store_create(size_t count, const frusta_allocator* allocator,
                                        frusta_screen_store** out) {
    return create_handle(out, allocator, ScreenStore::create, count, from_c(allocator));
}

void frusta_screen_store_destroy(frusta_screen_store* store) {
    destroy_handle(store);
}

frusta_error frusta_screen_store_resize(frusta_screen_store* store, size_t count) {
    return call(&ScreenStore::resize, object_of(store), count);
}

frusta_error frusta_screen_store_reserve(frusta_screen_store* store, size_t count) {
    return call(&ScreenStore::reserve, object_of(store), count);
}

frusta_error frusta_screen_store_size(const frusta_screen_store* store, size_t* count) {
    return call_into(count, &ScreenStore::size, object_of(store));
}

frusta_error frusta_screen_store_capacity(const frusta_screen_store* store, size_t* count) {
    return call_into(count, &ScreenStore::capacity, object_of(store));
}

frusta_error frusta_screen_store_points(frusta_screen_store* store, frusta_screen_points* out) {
    const auto view = [](ScreenStore& points) {
        return frusta_screen_points{sizeof(frusta_screen_points), points.size(),
                                    {points.x().data(), 0},       {points.y().data(), 0},
                                    {points.depth().data(), 0},   {points.inv_w().data(), 0},
                                    {points.flags().data(), 0}};
    };
    return call_into(out, view, object_of(store));
}
