// The kernels of the load stage: vertices in any layout and format, to float arrays.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct DoubleOutputArrays {
    double* x;
    double* y;
    double* z;
};

struct LoadKernels {
    /// For the formats that decode to floats.
    void (*load)(const Vertices& in, std::size_t count, const OutputArrays& out);

    // For those that decode to doubles.
    void (*load_doubles)(const Vertices& in, std::size_t count, const DoubleOutputArrays& out);
    /// `in - origin`, narrowed.
    void (*narrow_doubles)(const double* origin, const Vertices& in, std::size_t count,
                           const OutputArrays& out);
    /// `in.matrix` times `in`, narrowed.
    void (*multiply_doubles)(const Vertices& in, std::size_t count, const OutputArrays& out);
};

} // namespace frusta::detail
