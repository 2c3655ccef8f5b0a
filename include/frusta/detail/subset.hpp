// Which elements of a batch a view takes. Not part of the API.
#pragma once

#include <frusta/indices.hpp>

namespace frusta::detail {

/// Takes every element, until `narrowed`.
struct Subset {
    Indices indices = {};
    bool is_set = false;
    bool is_nested = false; ///< Calls refuse a subset of a subset.

    constexpr Subset narrowed(const Indices& chosen) const noexcept {
        return {chosen, true, is_set};
    }
    constexpr std::size_t size_of(std::size_t whole) const noexcept {
        return is_set ? indices.size() : whole;
    }
    /// Only if `is_set`.
    Subset slice(std::size_t first, std::size_t count) const noexcept {
        return {indices.slice(first, count), true, is_nested};
    }
};

} // namespace frusta::detail
