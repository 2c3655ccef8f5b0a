// Single points and directions, for describing cameras. Batches use Positions.
#pragma once

namespace frusta {

/// One point or direction. `to_vec3` converts from other libraries' vectors.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// An axis-aligned box.
struct Box {
    Vec3 min = {};
    Vec3 max = {};
};

} // namespace frusta
