// From points in any order to the blocks of a baked cloud.
#pragma once

#include "exec/load_stage.hpp"

#include <frusta/detail/baked_cloud.hpp>

namespace frusta::detail {

/// `cloud` is empty, and `allocator` is its own.
Error bake(const LoadStage& points, const Allocator& allocator, BakedCloud& cloud) noexcept;

} // namespace frusta::detail
