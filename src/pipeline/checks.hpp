// The checks at the door of every call.
#pragma once

#include <frusta/strided.hpp>

#include <span>

namespace frusta::detail {

/// The first of `errors` that is one.
template <class... Errors>
constexpr Error first_error(Errors... errors) {
    Error found = Error::none;
    static_cast<void>((((found = errors) != Error::none) || ...));
    return found;
}

constexpr Error unless(bool holds, Error error) {
    return holds ? Error::none : error;
}

/// `last` is the enumeration's greatest value.
template <class Enum>
constexpr Error check_enum(Enum value, Enum last) {
    return unless(value <= last, Error::unknown_enum_value);
}

/// Elements are numbered in 32 bits.
constexpr Error check_numbered(std::size_t count) {
    return unless(count <= UINT32_MAX, Error::too_many_elements);
}

/// Could `count` elements of `size` bytes lie `stride` apart from `first`?
inline Error check_extent(const void* first, std::size_t count, std::size_t stride,
                          std::size_t size) {
    if (stride < size) {
        return Error::stride_too_small;
    }
    if (count == 0) {
        return Error::none;
    }
    if (first == nullptr) {
        return Error::null_pointer;
    }
    // Spares nearly every call a division.
    constexpr std::size_t surely_fits = std::size_t{1} << (4 * sizeof(std::size_t) - 1);
    const bool fits = (count | stride) < surely_fits || count <= PTRDIFF_MAX / stride;
    return unless(fits, Error::size_overflow);
}

template <class T>
Error check_input(const Strided<T>& view, std::size_t size = sizeof(T)) {
    if (!view.wanted()) {
        return Error::none;
    }
    return first_error(view.fault(),
                       check_extent(view.data(), view.size(), view.stride_bytes(), size));
}

/// Each of `views` is skipped, or holds exactly `count` elements.
template <class... T>
Error check_outputs(std::size_t count, const Strided<T>&... views) {
    return first_error(views.fault()...,
                       unless(!views.wanted() || views.size() == count, Error::count_mismatch)...,
                       check_input(views)...);
}

template <class T>
Error check_span(std::span<T> span) {
    return check_extent(span.data(), span.size(), sizeof(T), sizeof(T));
}

} // namespace frusta::detail

/// Leaves the calling function with the error, if `expression` yields one.
#define FRUSTA_CHECK(expression)                                                                   \
    do {                                                                                           \
        if (const ::frusta::Error found_error = (expression);                                      \
            found_error != ::frusta::Error::none) {                                                \
            return found_error;                                                                    \
        }                                                                                          \
    } while (false)
