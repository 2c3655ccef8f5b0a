// The kernels of the load stage: vertices in any layout and format, to float arrays.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct DoubleArrays {
    const double* x;
    const double* y;
    const double* z;
};

/// Vertices of three adjacent components, in any format but `float64`.
struct Vertices {
    const std::byte* first;
    std::size_t stride;
    IndexArray indices;
    Format format;
    const Dequantization* dequantization; ///< Not used for `float32`.
    bool more_follow; ///< So the gap after the last of these vertices may be read too.
};

struct LoadKernels {
    void (*load)(const Vertices& in, std::size_t count, const OutputArrays& out);
    /// `in - origin`, narrowed.
    void (*narrow_doubles)(const double* origin, const DoubleArrays& in, std::size_t count,
                           const OutputArrays& out);
    /// A column-major matrix times `in`, unfused, narrowed.
    void (*multiply_doubles)(const double* matrix, const DoubleArrays& in, std::size_t count,
                             const OutputArrays& out);
    std::uint32_t (*largest_index)(const IndexArray& indices, std::size_t count);
};

} // namespace frusta::detail
