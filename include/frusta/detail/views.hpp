// What the borrowed views have in common. Not part of the API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span> // Also for std::data and std::size: <iterator> would double the time to compile.
#include <type_traits>

namespace frusta::detail {

/// Only the constness of the elements may change.
template <class From, class To>
inline constexpr bool is_seen_as = std::is_same_v<From, To> || std::is_same_v<const From, To>;

/// A contiguous range whose elements can be seen as T.
template <class Range, class T>
concept RangeOf = requires(Range& range) {
    std::begin(range); // Which a Strided lacks, for it is not contiguous.
    std::size(range);
    requires is_seen_as<std::remove_pointer_t<decltype(std::data(range))>, T>;
};

/// Not a temporary that owns its elements.
template <class Range>
concept Lends = std::is_lvalue_reference_v<Range> || std::ranges::enable_borrowed_range<Range>;

constexpr bool slice_fits(std::size_t first, std::size_t count, std::size_t size) noexcept {
    return first <= size && count <= size - first;
}

/// The size of the first view that is wanted, or 0.
template <class... Views>
constexpr std::size_t size_of_first(const Views&... views) noexcept {
    std::size_t size = 0;
    static_cast<void>((((size = views.size()), views.wanted()) || ...));
    return size;
}

/// In integers, because a view is checked only when it is used: until then its size may overflow.
/// Null stays null, so that a slice of it is refused too.
template <class T>
T* advance(T* pointer, std::size_t bytes) noexcept {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<T*>(address == 0 ? 0 : address + bytes);
}

} // namespace frusta::detail
