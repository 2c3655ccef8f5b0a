// Kernels that find the box around positions.
#pragma once

#include "kernels/load/table.hpp"

namespace frusta::detail {

struct PointExtent {
    double low[3];
    double high[3];
};

/// Both widen `extent` to hold the positions that are finite. The sign of a zero in it means
/// nothing.
struct ExtentKernels {
    void (*widen_to_floats)(const Arrays& in, std::size_t count, PointExtent& extent);
    void (*widen_to_doubles)(const DoubleArrays& in, std::size_t count, PointExtent& extent);
};

} // namespace frusta::detail
