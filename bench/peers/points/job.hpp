// The jobs of a point-cloud viewer.
#pragma once

#include "peers/registry.hpp"

#include <cstdint>

namespace bench {

/// One frame: clears an image, and draws packed points into it. Clip depth is 0..1, and y is up.
struct PointFrame {
    float matrix[16]; ///< Column by column.
    const float* points;
    std::size_t count;
    std::uint32_t width;
    std::uint32_t height;
    float* depth;         ///< Infinity where empty.
    std::uint32_t* index; ///< All ones where empty.
};

struct PlainDrawJob : PointFrame {};

struct StagedDrawJob : PointFrame {
    std::uint64_t* words; ///< Room for one more than the pixels.
};

struct SortKeysJob {
    const std::uint64_t* keys;
    std::uint64_t* sorted;
    std::size_t count;
};

} // namespace bench
