// The kernels of linear blend skinning and of morph targets.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A palette is an array of these: 4 by 4 floats, column by column, whose last row moves nothing.
/// Where its last element is 1, blending matrices sums their weights there at no cost.
constexpr std::size_t joint_matrix_bytes = 64;

/// `per_vertex` joints, and as many float weights, side by side for each vertex.
struct InfluenceRows {
    const std::byte* joints;
    std::size_t joint_stride;
    std::size_t joint_width; ///< In bytes: 1 or 2.
    const std::byte* weights;
    std::size_t weight_stride;
    std::size_t per_vertex;
};

struct SkinRows {
    const std::byte* palette;
    InfluenceRows sets[2]; ///< One that is not used has no influences.
    /// If not, each matrix ends in 1, and the kernels look for weights that do not sum to 1.
    bool normalized;
};

/// Weights count as summing to 1 if their sum, taken in order, is one of the 32 floats from
/// 1 - 2^-20 on. Eight weights that were divided by their sum in float always do.
constexpr std::uint32_t least_sum_bits = 0x3F800000 - 16;
constexpr std::uint32_t sums_of_one = 32;

/// A matrix flattens, and so does not mirror, if changing each element by this share of itself
/// could make its determinant 0. The sign of such a determinant is only that of some rounding.
constexpr float flat_within = 0x1p-18f;

/// The blended matrix of each vertex of a block.
struct BlendedBlock {
    static constexpr std::size_t size = 64;

    alignas(cache_line) float elements[4][3][size]; ///< By column, row and vertex.
};

enum class Posed : std::uint8_t {
    positions,
    directions,
    /// By the cofactor matrix and the determinant's sign: the inverse transpose, but for length.
    normals,
    /// Only x is written: -1 where the matrix mirrors, and otherwise 1.
    handedness,
};

/// `pose` and `add_target` may work on whole lines of floats, so their arrays are padded.
struct SkinKernels {
    // `skin_packed` takes one or more whole groups, and may read the positions of a few more.
    static constexpr std::size_t packed_group = 8;
    static constexpr std::size_t packed_slack = 2;
    static constexpr std::size_t most_packed_joints = 0x10000 / joint_matrix_bytes;

    /// Of `count` adjacent joints, each `width` bytes.
    std::uint32_t (*largest_joint)(const std::byte* joints, std::size_t width, std::size_t count);
    /// The same for normalised weights, to floats.
    void (*widen_weights)(const std::byte* weights, std::size_t width, std::size_t count,
                          float* out);
    /// The bits of the greatest magnitude, in which order infinity and NaN come last.
    std::uint32_t (*largest_magnitude)(const std::byte* floats, std::size_t count);

    /// Returns false if the weights must be normalised first.
    bool (*blend)(const SkinRows& skin, std::size_t count, BlendedBlock& out);
    void (*pose)(const BlendedBlock& matrices, Posed what, const OutputArrays& vertices,
                 std::size_t count);

    /// `blend` and `pose` in one, for packed positions and one packed set of four influences.
    /// Returns how many it wrote: it stops at or shortly before weights that must be normalised.
    std::size_t (*skin_packed)(const SkinRows& skin, const float* in, std::size_t count,
                               float* out);

    /// `sums += weight * target`.
    void (*add_target)(const OutputArrays& sums, const OutputArrays& target, float weight,
                       std::size_t count);
};

} // namespace frusta::detail
