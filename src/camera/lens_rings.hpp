// The thin rings in which a rational fit's formula is wild.
#pragma once

#include "camera/warp_profile.hpp"

namespace frusta::detail {

/// Those that lie within the squared radius `end`.
LensRings find_lens_rings(const WarpProfile& profile, double end);

/// `square` itself, or the outer edge of the ring that it lies in.
double past_rings(const LensRings& rings, double square);

} // namespace frusta::detail
