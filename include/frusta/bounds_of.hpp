// The box around a batch of positions.
#pragma once

#include <frusta/options.hpp>
#include <frusta/positions.hpp>
#include <frusta/result.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// Exact, for doubles too. Positions that are not finite are left out. If none is left, the box is
/// empty: its min is infinity, and its max is minus infinity.
FRUSTA_API Result<Box> bounds_of(const Positions& positions, const Options& options = {}) noexcept;

} // namespace frusta
