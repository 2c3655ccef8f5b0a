// One side of a convex region.
#pragma once

#include <frusta/vec3.hpp>

namespace frusta {

/// `dot(normal, p) + offset` is the distance of p from the plane, positive inside. A plane at
/// infinity has a zero normal and an offset of 1.
struct Plane {
    Vec3 normal = {};
    double offset = 0;
};

} // namespace frusta
