// The calls that Frustum and ConvexVolume share, for Boxes, Spheres and Positions.
#pragma once

#include "ops/culling/index_list.hpp"

#include <frusta/bounds.hpp>
#include <frusta/containment.hpp>
#include <frusta/detail/side_list.hpp>
#include <frusta/options.hpp>

namespace frusta::detail {

template <class Elements>
Result<void> classify_against(const Options& options, const SideList& volume,
                              const Elements& elements, const Strided<Containment>& out) noexcept;

template <class Elements>
Result<std::size_t> cull_against(const Options& options, const SideList& volume,
                                 const Elements& elements, const IndexDelivery& to) noexcept;

} // namespace frusta::detail
