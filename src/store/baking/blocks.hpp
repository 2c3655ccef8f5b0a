// The second step of baking: cutting one region into blocks.
#pragma once

#include "store/baked_layout.hpp"

namespace frusta::detail {

/// The words of scratch that `arrange_in_blocks` needs for each point.
constexpr std::size_t arranging_words = 2;

/// Reorders `count` finite points into compact blocks, each of whose prefixes is an even sample of
/// it. Writes each block's size at the place of its first point in `sizes`, and returns how many
/// blocks there are.
template <class Real>
std::size_t arrange_in_blocks(const BakedPoints<Real>& points, std::size_t count,
                              std::uint64_t* scratch, std::uint16_t* sizes) noexcept;

} // namespace frusta::detail
