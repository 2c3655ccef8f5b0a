// The kernels of linear blend skinning and of morph targets.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A palette is an array of these: 4 by 4 floats, column by column, whose last row moves nothing.
/// Each ends in 1, so that blending them sums their weights there at no cost.
constexpr std::size_t joint_matrix_bytes = 64;

/// `per_vertex` joints side by side for each vertex, and likewise float weights.
struct InfluenceRows {
    const std::byte* joints;
    std::size_t joint_stride;
    std::size_t joint_width; ///< In bytes: 1 or 2.
    const std::byte* weights;
    std::size_t weight_stride;
    std::size_t per_vertex;
    /// The weights of each vertex. If one fewer, the last is 1 minus the sum of all before it.
    std::size_t weighted;
};

struct SkinRows {
    const std::byte* palette;
    std::size_t palette_size;
    InfluenceRows sets[2]; ///< One that is not used has no influences.
    /// Weights whose sum is not moderate have been divided by it, so no kernel stops at them.
    bool moderated;
};

/// The `count` floats from the one with the bits `least` on.
struct FloatRange {
    std::uint32_t least;
    std::uint32_t count;
};

// The sum of a vertex's weights is taken in order.

/// From 1 - 2^-20 on. Eight weights that were divided by their sum in float have one of these.
constexpr FloatRange sums_of_one = {0x3F800000 - 16, 32};
/// From 2^-8 to under 2^8. Weights with such a sum are used as they are, and a position is divided
/// by it afterwards, unless it is 1. A direction's length is set anyway.
constexpr FloatRange moderate_sums = {0x3B800000, 16U << 23};

/// A matrix flattens, and so does not mirror, if changing each element by this share of itself
/// could make its determinant 0. The sign of such a determinant is only that of some rounding.
constexpr float flat_within = 0x1p-18f;

enum class Posed : std::uint8_t {
    positions,
    // These two come out with length 1.
    directions,
    /// By the cofactor matrix and the determinant's sign: the inverse transpose, but for length.
    normals,
};

/// How many vertices are staged at once, where the kernels cannot use the caller's memory.
constexpr std::size_t skin_block = 64;
/// This stride stands for staged vertices: arrays of x, y and z that lie `skin_block` floats apart.
/// They are read and written in whole lines. Any other stride is that of float triples.
constexpr std::size_t staged_stride = sizeof(float);

struct PosedAttribute {
    Posed kind;
    Interleaved in;
    AnyOutput out;
};

struct PosedAttributes {
    PosedAttribute of[3];
    std::size_t count;
    /// Null, or a staged array for -1 where a vertex's matrix mirrors, and otherwise 1.
    float* handedness;
};

constexpr std::uint32_t infinity_bits = 0x7F800000;

struct SkinKernels {
    /// Of one vertex or more. The weights are not read.
    std::uint32_t (*largest_joint)(const InfluenceRows& rows, std::size_t vertices);
    /// `count` adjacent normalised weights, each `width` bytes, to floats.
    void (*widen_weights)(const std::byte* weights, std::size_t width, std::size_t count,
                          float* out);
    /// The bits of the greatest magnitude, in which order infinity and NaN come last.
    std::uint32_t (*largest_magnitude)(const std::byte* floats, std::size_t count);
    /// Whether `count` matrices of 16 floats are finite, and each ends in 1.
    bool (*is_finite_palette)(const std::byte* matrices, std::size_t count);

    /// Returns how many vertices it posed: it stops at or shortly before a sum of weights that is
    /// not moderate, unless the skin is `moderated`.
    std::size_t (*skin)(const SkinRows& skin, const PosedAttributes& attributes, std::size_t count);

    /// `sums += weight * target`. It may work on whole lines, so the arrays are padded.
    void (*add_target)(const OutputArrays& sums, const OutputArrays& target, float weight,
                       std::size_t count);
};

} // namespace frusta::detail
