// Kernels that give each vertex its window coordinates and flags.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// Whether flags are worked out only for their own output, or for the summary in any case.
enum class Summarize : bool { if_flags_wanted, always };

struct ProjectKernels {
    Summary (*project_any)(const Projection& projection, const Vertices& in, std::size_t count,
                           const AnyOutputs& out, Summarize summarize);

    // The same, faster for the common layouts.
    Summary (*project)(const Projection& projection, const Arrays& in, std::size_t count,
                       const ScreenArrays& out);
    Summary (*project_interleaved)(const Projection& projection, const Interleaved& in,
                                   std::size_t count, const ScreenArrays& out);
    /// Packed triples in, and packed triples out at `out.x`.
    Summary (*project_packed)(const Projection& projection, const Interleaved& in,
                              std::size_t count, const ScreenArrays& out);
};

} // namespace frusta::detail
