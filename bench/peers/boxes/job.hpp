// The jobs that list the boxes that are not wholly beyond one of six planes.
#pragma once

#include "peers/registry.hpp"

#include <cstdint>

namespace bench {

struct BoxCulling {
    alignas(32) float planes[6][4]; ///< A normal that points inward, then an offset.
    std::size_t count;
    std::uint32_t* kept;
};

struct PlanarBoxesJob : BoxCulling {
    const float* min[3];
    const float* max[3];
};

struct PackedBoxesJob : BoxCulling {
    const float* corners; ///< Six floats a box: min, then max.
};

} // namespace bench
