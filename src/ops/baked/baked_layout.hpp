// How a BakedStore lies in memory, for the code that bakes it and the code that views it.
#pragma once

#include <cstddef>

namespace frusta::detail {

/// Every block but the last has this many points. Smaller blocks waste less at the sides of a
/// view, and cost more to classify.
constexpr std::size_t baked_block_size = 512;

/// After x, y and z.
constexpr std::size_t baked_index_column = 3;

} // namespace frusta::detail
