// The objects behind the C API's opaque pointers.
#pragma once

#include "base/memory.hpp"
#include "c_api/call.hpp"

#include <new>

namespace frusta::c_api {

template <class Object>
struct Handle {
    Object object;
    Allocator allocator;
};

template <class Opaque, class Object>
frusta_error create_handle(const Result<Object>& object, const frusta_allocator* allocator,
                           Opaque** out) noexcept {
    const auto place = [](const Object& value, const Allocator& memory) -> Result<Opaque*> {
        const Result<void*> block = allocate(memory, sizeof(Opaque), alignof(Opaque));
        FRUSTA_CHECK(block);
        return new (*block) Opaque{{value, memory}};
    };
    return call_into(out, place, object, from_c(allocator));
}

template <class Opaque>
void destroy_handle(Opaque* handle) noexcept {
    static_assert(std::is_trivially_destructible_v<Opaque>);
    if (handle != nullptr) {
        const Allocator memory = handle->allocator;
        deallocate(memory, handle, sizeof(Opaque), alignof(Opaque));
    }
}

template <class Opaque>
auto object_of(Opaque* handle) noexcept -> Result<decltype(&handle->object)> {
    if (handle == nullptr) {
        return Error::null_pointer;
    }
    return &handle->object;
}

} // namespace frusta::c_api
