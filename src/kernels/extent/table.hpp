// Kernels that find the box around positions, and the largest of their indices.
#pragma once

#include "kernels/load/table.hpp"

namespace frusta::detail {

struct PointExtent {
    double low[3];
    double high[3];
};

struct ExtentKernels {
    // Both widen `extent` to hold the positions that are finite. The sign of a zero in it means
    // nothing.
    void (*widen_to_floats)(const Arrays& in, std::size_t count, PointExtent& extent);
    void (*widen_to_doubles)(const DoubleArrays& in, std::size_t count, PointExtent& extent);

    std::uint32_t (*largest_index)(const IndexArray& indices, std::size_t count);
};

} // namespace frusta::detail
