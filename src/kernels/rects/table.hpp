// The kernel that finds where boxes land on the screen.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct RectArrays {
    float* min_x;
    float* min_y;
    float* max_x;
    float* max_y;
    float* nearest_depth;
    std::uint8_t* flags;
};

struct RectKernels {
    void (*project_boxes)(const Projection& projection, const BoundsArrays& in, std::size_t count,
                          const RectArrays& out);
};

} // namespace frusta::detail
