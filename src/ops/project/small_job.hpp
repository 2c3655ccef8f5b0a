// The short way through `project`, which the C and C++ calls share.
//
// Floats that are too few to stream or to share between threads, in a layout that has a loop of its
// own, need nothing but that loop. What passes the tests here would pass every check.
#pragma once

#include "base/attributes.hpp"
#include "exec/tasks.hpp"
#include "kernels/project/table.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

struct SmallJob {
    struct Output {
        void* first;
        std::size_t stride; ///< 0 if the output is skipped. Otherwise `first` is not null.
    };

    const void* in[3];  ///< Only the first, unless they are arrays.
    std::size_t stride; ///< Of interleaved vertices.
    std::size_t count;
    Output x, y, depth, inv_w, flags;

    /// Returns false, having done nothing, if the job needs the long way.
    FRUSTA_ALWAYS_INLINE bool run(const Projector& projector, Summary& summary) const {
        if (count >= Tasks::least_work || in[0] == nullptr ||
            (inv_w.stride != 0 && inv_w.stride != sizeof(float)) || flags.stride > 1 ||
            projector.options().streaming == Streaming::always) {
            return false;
        }
        const ProjectKernels& kernels = projector.internal_kernels();
        const Projection& projection = projector.internal_projection();
        const auto floats = [](const Output& output) { return static_cast<float*>(output.first); };
        const ScreenArrays out = {floats(x),
                                  floats(y),
                                  floats(depth),
                                  floats(inv_w),
                                  static_cast<std::uint8_t*>(flags.first),
                                  false};
        const Interleaved rows = {static_cast<const std::byte*>(in[0]), stride};
        const bool interleaved =
            in[1] == nullptr && in[2] == nullptr && stride >= 12 && stride <= 4096;
        if (has_stride(sizeof(float))) [[likely]] {
            if (stride == 0 && in[1] != nullptr && in[2] != nullptr) [[likely]] {
                const auto array = [&](std::size_t axis) {
                    return static_cast<const float*>(in[axis]);
                };
                summary = kernels.project(projection, {array(0), array(1), array(2), nullptr},
                                          count, out);
                return true;
            }
            if (interleaved) {
                summary = kernels.project_interleaved(projection, rows, count, out);
                return true;
            }
        } else if (interleaved && stride == 12 && has_stride(12) && out.y == advance(out.x, 4) &&
                   out.depth == advance(out.x, 8)) {
            summary = kernels.project_packed(projection, rows, count, out);
            return true;
        }
        return false;
    }

    bool has_stride(std::size_t bytes) const {
        return x.stride == bytes && y.stride == bytes && depth.stride == bytes;
    }
};

} // namespace frusta::detail
