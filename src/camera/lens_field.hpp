// The part of the ideal plane in which a lens is one-to-one.
#pragma once

#include <frusta/detail/prepared_lens.hpp>
#include <frusta/result.hpp>

namespace frusta::detail {

/// The field of `warp`, within `largest_radius` of the centre.
Result<LensField> find_lens_field(const LensWarp& warp, double largest_radius);

/// The squared radius of a circle that `warp` takes wholly beyond `warped_radius`, or the field's
/// outer limit if there is none. `warped_radius` may be infinite.
float reach_of_warp(const LensWarp& warp, double warped_radius);

} // namespace frusta::detail
