// The arguments that kernels of several families take. Like every table.hpp, this is compiled for
// each instruction set and for the rest of the library, so it holds plain data and no code.
//
// Arguments are checked before they get here, and kernels cannot fail. Each takes any count, needs
// no alignment unless it streams, and reads a vertex before it writes that vertex's results.
#pragma once

#include "base/cache_line.hpp"
#include "math/clip_space.hpp"

#include <frusta/detail/buffer.hpp>
#include <frusta/flags.hpp>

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

struct DoubleArrays {
    const double* x;
    const double* y;
    const double* z;
};

/// Indices of `width` bytes each: 1, 2 or 4. Null where every element is taken in turn.
struct IndexArray {
    const std::byte* first;
    std::size_t width;
};

/// A run of vertices in any layout and format.
struct Vertices {
    /// The x, y and z of the run's first vertex, or with `indices` of the buffer's.
    const std::byte* components[3];
    std::size_t stride;
    IndexArray indices;
    Format format;
    Layout layout;
    const Decoding* decoding;
    /// What doubles are multiplied by, column-major and unfused, in place of a Projection's rows.
    const double* matrix;
    bool prefetched = false; ///< Whether the job is long enough to ask for its lines ahead.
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
    bool prefetched = false; ///< See `gains_from_prefetching_outputs`.
};

/// One output at any stride. Null, with a stride of 0, if it is skipped.
struct AnyOutput {
    std::byte* first;
    std::size_t stride;
};

enum class OutputForm : std::uint8_t {
    arrays, ///< x, y and z are contiguous, and w is too or is skipped.
    packed, ///< The adjacent floats leave no gaps.
    rows,   ///< They do.
    apart,
};

/// Up to four floats and the flags for each vertex, in any layout.
struct AnyOutputs {
    AnyOutput floats[4];
    AnyOutput flags;
    OutputForm form;
    /// How many of the floats, from the first on, lie side by side in each element: 0, 2, 3 or 4.
    std::uint8_t adjacent;
    /// Whether flags are worked out: for their output, or for the summary alone.
    bool with_flags;
    /// Only for floats that leave no gaps, and start on cache lines.
    bool streaming;
    bool prefetched; ///< See `gains_from_prefetching_outputs`.
};

/// Where the numbers of kept elements go, counting from `first`. Null only counts them, and so
/// are those beyond `room` only counted.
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
