// Linear blend skinning of packed positions, with four joints for each.
#pragma once

#include "peers/registry.hpp"

#include <cstdint>

namespace bench {

struct SkinJob {
    const float* matrices; ///< 4 by 4, column by column, each on a cache line of its own.
    const std::uint16_t* joints;
    const float* weights;
    const float* in;
    float* out;
    std::size_t count;
};

} // namespace bench
