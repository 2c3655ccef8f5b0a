// The indices of the projected points that lie inside a polygon, by the even-odd rule.
#pragma once

#include "peers/registry.hpp"

#include <cstdint>

namespace bench {

struct LassoJob {
    static constexpr std::size_t corners = 200;

    float corner_x[corners + 1]; ///< The first is repeated at the end.
    float corner_y[corners + 1];
    const float* x;
    const float* y;
    const std::uint32_t* index;
    std::size_t count;
    std::uint32_t* selected;
};

} // namespace bench
