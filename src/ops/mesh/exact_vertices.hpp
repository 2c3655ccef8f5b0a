// A mesh's vertices in clip space, in double, for the few primitives that meet the clipper.
#pragma once

#include "kernels/mesh/table.hpp"
#include "ops/mesh/clipper.hpp"

namespace frusta::detail {

std::array<double, 3> exact_position(const Vertices& vertices, std::size_t vertex) noexcept;

ClipPoint exact_clip_point(const Projector& projector, const Vertices& vertices,
                           std::size_t vertex) noexcept;

/// How far the same sums in float can be trusted.
ClipBounds clip_bounds_of(const Projector& projector, SideLimits guard_band,
                          bool depth_clamp) noexcept;

} // namespace frusta::detail
