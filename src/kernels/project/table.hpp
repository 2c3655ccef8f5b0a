// Kernels that give each vertex its window coordinates and flags.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct ProjectKernels {
    Summary (*project)(const Projection& projection, const Arrays& in, std::size_t count,
                       const ScreenArrays& out);
    Summary (*project_interleaved)(const Projection& projection, const Interleaved& in,
                                   std::size_t count, const ScreenArrays& out);
    /// Packed triples in, and packed triples out at `out.x`.
    Summary (*project_packed)(const Projection& projection, const Interleaved& in,
                              std::size_t count, const ScreenArrays& out);
};

} // namespace frusta::detail
