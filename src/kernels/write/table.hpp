// The kernels of the write stage: float arrays, to the caller's layout.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct WriteKernels {
    /// An array is read only if its output is wanted. The flags are not written.
    void (*write)(const Arrays& in, std::size_t count, const AnyOutputs& out);
};

} // namespace frusta::detail
