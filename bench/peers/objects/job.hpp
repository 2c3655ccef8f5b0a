// The jobs that find the world-aligned box around each of many objects.
#pragma once

#include "peers/registry.hpp"

namespace bench {

struct LocalBoxes {
    const float* corners; ///< Six floats a box: min, then max.
    const float* models;  ///< Column-major, 4 by 4.
    std::size_t count;
};

struct PackedWorldBoxesJob : LocalBoxes {
    float* world; ///< Six floats a box, and one more at the end that may be overwritten.
};

struct PlanarWorldBoxesJob : LocalBoxes {
    float* min[3];
    float* max[3];
};

} // namespace bench
