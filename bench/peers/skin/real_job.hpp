// Skinning as an animation library takes it: a part of a mesh whose vertices all have the same
// count of influences, with a stride for each attribute.
#pragma once

#include "peers/registry.hpp"

#include <cstdint>

namespace bench {

struct RealSkinJob {
    struct Attribute {
        const std::byte* in;
        std::byte* out;
    };

    const float* matrices;  ///< 4 by 4, column by column, each on a cache line of its own.
    std::size_t influences; ///< 1, 2 or 4.
    bool last_weight_implied;
    const std::byte* joints; ///< Of 16 bits.
    const std::byte* weights;
    /// Positions, and then normals and tangents, which move as directions and get length 1.
    Attribute attributes[3];
    std::size_t attribute_count; ///< 1 or 3.
    /// Of the vertices that hold all the inputs, and of those that take all the outputs. They are 0
    /// where each attribute has a packed array.
    std::size_t in_stride, out_stride;
    std::size_t count;
};

} // namespace bench
