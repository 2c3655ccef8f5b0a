// What a BakedStore holds. Not part of the API.
#pragma once

#include <frusta/detail/columns.hpp>
#include <frusta/format.hpp>
#include <frusta/vec3.hpp>

namespace frusta::detail {

/// The finite points of a cloud, block after block. The others are never visible, and are left out.
struct BakedCloud {
    explicit BakedCloud(const Allocator& allocator = {}) noexcept
        : coordinates(3, 0, allocator), indices(1, 0, allocator), blocks(7, 0, allocator),
          groups(6, 0, allocator) {}

    Columns coordinates; ///< x, y and z. A double takes two elements.
    Columns indices;     ///< Each point's place in the input.
    Columns blocks;      ///< Min x, y, z and max x, y, z from `origin`, then where the block ends.
    Columns groups;   ///< The like boxes of groups of blocks, then of groups of those, and so on.
    Vec3 origin = {}; ///< Amid a cloud of doubles, so that floats can bound its blocks tightly.
    Format format = Format::float32; ///< Or `float64`.
    std::size_t input_size = 0;
};

} // namespace frusta::detail
