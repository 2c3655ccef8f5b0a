// The kernels of linear blend skinning and of morph targets.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A palette is an array of these: 4 by 4 floats, column by column, whose last row means nothing.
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
};

/// The blended matrix of each vertex of a block.
struct BlendedBlock {
    static constexpr std::size_t size = 64;

    alignas(cache_line) float elements[4][3][size]; ///< By column, row and vertex.
};

using PoseKernel = void (*)(const BlendedBlock& matrices, const Arrays& in, std::size_t count,
                            const OutputArrays& out);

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

    void (*blend)(const SkinRows& skin, std::size_t count, BlendedBlock& out);
    PoseKernel pose_positions;
    PoseKernel pose_directions;
    /// By the cofactor matrix and the determinant's sign: the inverse transpose, but for length.
    PoseKernel pose_normals;

    /// `blend` and `pose_positions` in one, where all is packed and there is one set of four.
    void (*skin_packed)(const SkinRows& skin, const float* in, std::size_t count, float* out);

    /// `out = in + weight * target`.
    void (*add_target)(const Arrays& in, const Arrays& target, float weight, std::size_t count,
                       const OutputArrays& out);
};

} // namespace frusta::detail
