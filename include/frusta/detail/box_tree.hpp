// What a BakedBoxes holds. Not part of the API.
#pragma once

#include <frusta/detail/columns.hpp>

namespace frusta::detail {

struct BoxTree {
    explicit BoxTree(const Allocator& allocator = {}) noexcept
        : groups(1, 0, allocator), numbers(1, 0, allocator), objects(1, 0, allocator) {}

    Columns groups;  ///< The boxes, and then each level of the boxes around them.
    Columns numbers; ///< Each box's place in the input.
    Columns objects; ///< If it was made from objects: a copy of them.
    std::size_t size = 0;
    bool has_spheres = false;
};

} // namespace frusta::detail
