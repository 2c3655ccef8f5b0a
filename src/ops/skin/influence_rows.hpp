// One set of influences, where it lies or copied to arrays with no gaps.
#pragma once

#include "kernels/skin/table.hpp"

#include <frusta/influences.hpp>

#include <span>

namespace frusta::detail {

/// The most influences that a block has.
constexpr std::size_t most_influences = BlendedBlock::size * Influences::max_per_vertex;

inline std::span<const InfluenceSet> sets_of(const InfluenceBuffer& influences) {
    return {influences.sets, influences.set_count};
}

inline std::size_t influences_each(const InfluenceBuffer& influences) {
    return influences.sets[0].per_vertex + influences.sets[1].per_vertex;
}

/// From vertex `first` on. The weights keep their format.
inline InfluenceRows rows_from(const InfluenceSet& set, std::size_t first) {
    const auto row_of = [&](const InfluenceAttribute& attribute) {
        return static_cast<const std::byte*>(attribute.first) + first * attribute.stride_bytes;
    };
    const auto& [joints, weights, per_vertex] = set;
    return {row_of(joints),  joints.stride_bytes,  joints.format == Format::uint8 ? 1U : 2U,
            row_of(weights), weights.stride_bytes, per_vertex};
}

// These take the rows of at most one block.

std::uint32_t largest_joint(const SkinKernels& kernels, const InfluenceRows& rows,
                            std::size_t count) noexcept;

/// Each of these two makes `rows` refer to its copy in `room`.
void copy_joints(InfluenceRows& rows, std::size_t count, std::uint16_t* room) noexcept;
void copy_weights(const SkinKernels& kernels, InfluenceRows& rows, Format format, std::size_t count,
                  float* room) noexcept;

} // namespace frusta::detail
