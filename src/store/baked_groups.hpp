// The tree over the blocks of a baked cloud. Blocks lie in spatial order, so the tree needs no
// links: each node bounds the next sixteen of the level below, and level 0 is the blocks.
#pragma once

#include "store/baked_layout.hpp"

#include <frusta/error.hpp>

namespace frusta::detail {

/// Nodes that lie side by side in one level.
struct BakedNodes {
    static constexpr std::size_t most_children = 16;

    /// Those that have no parent. There are at most `most_children`.
    static BakedNodes roots_of(const BakedCloud& cloud) noexcept;

    BakedNodes at(std::size_t i) const { return {level, {range.first + i, 1}}; }
    /// What they hold at a level that is not above their own.
    BakedNodes down_to(std::size_t lower, const BakedCloud& cloud) const noexcept;
    /// Measured from the cloud's origin.
    BoundsArrays bounds(const BakedCloud& cloud) const noexcept;

    std::size_t level;
    Range range;
};

/// Makes the levels above the blocks.
Error group_baked_blocks(BakedCloud& cloud) noexcept;

} // namespace frusta::detail
