// The arguments that kernels of several families take. Like every table.hpp, this is compiled for
// each instruction set and for the rest of the library, so it holds plain data and no code.
//
// Arguments are checked before they get here, and kernels cannot fail. Each takes any count, needs
// no alignment unless it streams, and reads a vertex before it writes that vertex's results.
#pragma once

#include "base/cache_line.hpp"
#include "math/clip_space.hpp"

#include <frusta/flags.hpp>
#include <frusta/format.hpp>

#include <cstddef>
#include <cstdint>

namespace frusta::detail {

// Inputs

/// Contiguous coordinates. With `w`, they are in clip space already and no matrix applies.
struct Arrays {
    const float* x;
    const float* y;
    const float* z;
    const float* w;
};

/// Float x, y and z, side by side in each vertex.
struct Interleaved {
    const std::byte* first;
    std::size_t stride;
};

/// Indices of `width` bytes each: 2 or 4. Null where every element is taken in turn.
struct IndexArray {
    const std::byte* first;
    std::size_t width;
};

/// Float matrices, as a ModelMatrices describes them.
struct Matrices {
    const std::byte* first;
    std::size_t stride;
    std::size_t rows; ///< 3 or 4.
    bool row_major;
};

// Outputs

/// Only `w` may be null.
struct OutputArrays {
    float* x;
    float* y;
    float* z;
    float* w;
};

/// `inv_w` and `flags` may be null. To stream, every float array starts on a cache line.
struct ScreenArrays {
    float* x;
    float* y;
    float* depth;
    float* inv_w;
    std::uint8_t* flags;
    bool streaming;
};

/// Where the numbers of kept elements go, counting from `first`. Null only counts them.
struct KeptList {
    std::uint32_t* numbers;
    std::size_t room;
    std::uint32_t first;
};

/// Boxes from `low` to `high`, or with `radii` spheres around `low`.
struct BoundsArrays {
    Arrays low;
    Arrays high;
    const float* radii;
};

} // namespace frusta::detail
