// Kernels that measure how far points lie along a view. They work in double and never fuse, so both
// kinds of arithmetic give the same bits.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// The distance of (x, y, z) is `row[0] * x + row[1] * y + row[2] * z + row[3]`, from left to
/// right.
struct DistanceGauge {
    double row[4];
    double if_not_finite;
};

struct DistanceKernels {
    void (*of_floats)(const DistanceGauge& gauge, const Arrays& in, std::size_t count, double* out);
    void (*of_doubles)(const DistanceGauge& gauge, const DoubleArrays& in, std::size_t count,
                       double* out);
};

} // namespace frusta::detail
