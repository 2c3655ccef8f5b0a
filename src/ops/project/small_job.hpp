// The short way through `project`, which the C and C++ calls share.
//
// Floats that are too few to stream or to share between threads need nothing but the kernel. What
// passes the tests here would pass every check.
#pragma once

#include "base/attributes.hpp"
#include "exec/output_layout.hpp"
#include "exec/tasks.hpp"
#include "kernels/project/table.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

struct SmallJob {
    const void* in[3];  ///< Only the first, unless they are arrays.
    std::size_t stride; ///< Of interleaved vertices, and otherwise 0.
    std::size_t count;
    AnyOutput x, y, depth, inv_w, flags; ///< Each is null exactly if its stride is 0.

    /// Returns false, having done nothing, if the job needs the long way.
    FRUSTA_ALWAYS_INLINE bool run(const Projector& projector, Summary& summary) const {
        constexpr std::size_t longest = 4096;
        const std::size_t strides = x.stride | y.stride | depth.stride | inv_w.stride;
        const bool arrays = stride == 0;
        const bool readable = arrays
                                  ? FRUSTA_LIKELY(in[1] != nullptr && in[2] != nullptr)
                                  : FRUSTA_LIKELY(in[1] == nullptr && in[2] == nullptr &&
                                                  stride >= 3 * sizeof(float) && stride <= longest);
        if (!FRUSTA_LIKELY(readable && in[0] != nullptr && count != 0 &&
                           count < Tasks::least_work && strides % sizeof(float) == 0 &&
                           (strides | flags.stride) < longest &&
                           projector.options().streaming != Streaming::always)) {
            return false;
        }
        const auto component = [&](std::size_t axis) {
            return arrays ? static_cast<const std::byte*>(in[axis])
                          : static_cast<const std::byte*>(in[0]) + axis * sizeof(float);
        };
        const Vertices vertices = {{component(0), component(1), component(2)},
                                   arrays ? sizeof(float) : stride,
                                   {},
                                   Format::float32,
                                   arrays ? Layout::planar : Layout::interleaved,
                                   nullptr,
                                   nullptr};
        summary =
            projector.internal_kernels().project(projector.internal_projection(), vertices, count,
                                                 outputs_of(x, y, depth, inv_w, flags));
        return true;
    }
};

} // namespace frusta::detail
