// The checks at the door of every call, and the one way in which errors travel.
//
// Inside the library, a function that only checks returns an Error, and one that yields a value
// returns a Result. FRUSTA_CHECK passes either kind of failure on to the caller.
#pragma once

#include <frusta/detail/last_value.hpp>
#include <frusta/result.hpp>
#include <frusta/strided.hpp>

#include <span>

namespace frusta::detail {

constexpr Error error_of(Error error) {
    return error;
}

template <class T>
constexpr Error error_of(const Result<T>& result) {
    return result.error();
}

/// The first failure among Errors and Results, or `Error::none`.
template <class... Outcomes>
constexpr Error first_error(const Outcomes&... outcomes) {
    Error found = Error::none;
    static_cast<void>((((found = error_of(outcomes)) != Error::none) || ...));
    return found;
}

constexpr Error unless(bool holds, Error error) {
    return holds ? Error::none : error;
}

template <class... Enums>
constexpr Error check_enums(Enums... values) {
    return unless(((values <= last_value<Enums>)&&...), Error::unknown_enum_value);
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

/// Leaves the calling function with the first failure among its arguments, all of which are
/// evaluated. So a check that is safe only after another needs a FRUSTA_CHECK of its own.
#define FRUSTA_CHECK(...)                                                                          \
    do {                                                                                           \
        if (const ::frusta::Error found_error = ::frusta::detail::first_error(__VA_ARGS__);        \
            found_error != ::frusta::Error::none) {                                                \
            return found_error;                                                                    \
        }                                                                                          \
    } while (false)
