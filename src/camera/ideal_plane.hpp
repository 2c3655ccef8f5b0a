// The first step of a lens, from the camera's frame to the ideal plane, in double.
#pragma once

#include <frusta/detail/prepared_lens.hpp>

namespace frusta::detail {

/// The radius at which a direction lands, by its angle off the axis. It is infinite beyond what the
/// lens's family sees. Not for a spherical lens.
double ideal_radius_at(const PreparedLens& lens, double angle);

/// The other way, from a squared radius. For a spherical lens it is always half a turn.
double angle_of_ideal(const PreparedLens& lens, double square);

/// Sets what the family and its terms imply, and returns the radius at which the plane ends.
double prepare_ideal_plane(PreparedLens& lens);

} // namespace frusta::detail
