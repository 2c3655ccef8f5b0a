// Single points and directions, for describing cameras. Batches use Positions.
#pragma once

namespace frusta {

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
