// Where a box or a sphere lies against the view volume.
#pragma once

#include <cstdint>

namespace frusta {

/// `outside` and `inside` are certain, for exact arithmetic and for the flags of `project` alike.
/// `crossing` is everything else: volumes within rounding of a plane, volumes that miss the view
/// only past an edge of it, and those that are not finite.
enum class Containment : std::uint8_t { outside = 0, crossing = 1, inside = 2 };

} // namespace frusta
