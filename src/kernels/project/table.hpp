// The kernel that gives each vertex its window coordinates and flags.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct ProjectKernels {
    /// `count` is not 0.
    Summary (*project)(const Projection& projection, const Vertices& in, std::size_t count,
                       const AnyOutputs& out);
};

} // namespace frusta::detail
