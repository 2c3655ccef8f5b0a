// Influences, where they lie or copied to arrays with no gaps.
#pragma once

#include "base/range.hpp"
#include "kernels/skin/table.hpp"

#include <frusta/influences.hpp>

#include <span>

namespace frusta::detail {

/// The most influences that a block has.
constexpr std::size_t most_influences = skin_block * Influences::max_per_vertex;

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
    const auto& [joints, weights, per_vertex, last] = set;
    return {row_of(joints),
            joints.stride_bytes,
            joints.format == Format::uint8 ? 1U : 2U,
            row_of(weights),
            weights.stride_bytes,
            per_vertex,
            stored_weights(per_vertex, last)};
}

/// The influences of at most one block. They lie where they are until they are copied, and then in
/// these arrays, one set after the other.
class InfluenceBlock {
public:
    InfluenceBlock(const SkinKernels& kernels, const InfluenceBuffer& influences,
                   Range block) noexcept;

    /// Makes the weights floats, which copies them only if they are not.
    void widen_weights() noexcept;
    /// Copies a weight for every joint, an implied one too.
    void copy_weights() noexcept;
    std::span<std::uint16_t> copy_joints() noexcept;

    // These two need `copy_weights` first.

    /// Divides a vertex's weights by their sum if that is not moderate. Returns whether any was.
    bool moderate_weights() noexcept;
    /// Which influences have no weight. An implied one that is only rounding counts as none.
    void find_unused(bool (&unused)[most_influences]) const noexcept;

    const InfluenceRows& set(std::size_t i) const { return sets_[i]; }

private:
    std::size_t start_of(std::size_t set) const { return set * count_ * sets_[0].per_vertex; }
    void copy_stored_weights(std::size_t set);

    const SkinKernels& kernels_;
    const InfluenceBuffer& influences_;
    std::size_t count_;
    InfluenceRows sets_[2];
    alignas(cache_line) float weights_[most_influences];
    std::uint16_t joints_[most_influences];
};

} // namespace frusta::detail
