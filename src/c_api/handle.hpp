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

/// Puts what `function` yields behind a new handle.
template <class Opaque, class Function, class... Arguments>
frusta_error create_handle(Opaque** out, const frusta_allocator* allocator, Function function,
                           const Arguments&... arguments) noexcept {
    const auto place = [&]() -> Result<Opaque*> {
        FRUSTA_CHECK(check_destination(out));
        const Result<Allocator> memory = from_c(allocator);
        auto object = attempt(function, arguments...);
        FRUSTA_CHECK(object, memory);
        const Result<void*> block = allocate(*memory, sizeof(Opaque), alignof(Opaque));
        FRUSTA_CHECK(block);
        return new (*block) Opaque{{std::move(*object), *memory}};
    };
    const Result<Opaque*> handle = place();
    if (handle) {
        *out = *handle;
    }
    return to_c(handle.error());
}

/// Puts it behind a handle that exists, which keeps its allocator.
template <class Opaque, class... Arguments>
frusta_error overwrite_handle(Opaque* out, const Arguments&... arguments) noexcept {
    return call_into(out == nullptr ? nullptr : &out->object, arguments...);
}

template <class Opaque>
void destroy_handle(Opaque* handle) noexcept {
    if (handle != nullptr) {
        const Allocator memory = handle->allocator;
        handle->~Opaque();
        deallocate(memory, handle, sizeof(Opaque), alignof(Opaque));
    }
}

/// Const if the handle is.
template <class Opaque>
using ObjectOf = std::remove_reference_t<decltype((std::declval<Opaque&>().object))>;

template <class Opaque>
Result<Borrowed<ObjectOf<Opaque>>> object_of(Opaque* handle) noexcept {
    if (handle == nullptr) {
        return Error::null_pointer;
    }
    return Borrowed<ObjectOf<Opaque>>{&handle->object};
}

} // namespace frusta::c_api

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_projector : frusta::c_api::Handle<frusta::Projector> {};
