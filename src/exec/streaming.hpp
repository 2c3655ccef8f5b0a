// The choice to write past the cache. The options are resolved ones.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/cpu.hpp"

#include <frusta/points.hpp>

namespace frusta::detail {

/// For a job that reads and writes `bytes_each` for each of `count` elements.
bool should_stream(const Options& options, std::size_t count, std::size_t bytes_each) noexcept;

/// Whether an output keeps a slow distance from an input, or from another output, within their
/// 4096-byte pages. Large arrays from `malloc` all start at the same offset in a page.
inline bool streams_slowly(SlowStreaming where, Backend backend, const Vertices& in,
                           const ClipPoints& out) {
    const bool equal = where == SlowStreaming::at_equal_offsets;
    // A kernel loads one register ahead of its stores, which are safe up to there.
    const int least = equal ? -256 : (backend == Backend::avx512 ? 65 : 33);
    const int most = equal ? 256 : 191;
    const auto close = [&](const Strided<float>& output, const void* other, std::size_t stride) {
        const std::uintptr_t past = reinterpret_cast<std::uintptr_t>(output.data()) -
                                    reinterpret_cast<std::uintptr_t>(other);
        const int in_page = static_cast<int>((past + 2048) % 4096) - 2048;
        return output.stride_bytes() == stride && least <= in_page && in_page <= most;
    };
    const Strided<float> outputs[] = {out.x, out.y, out.z, out.w};
    bool found = false;
    for (std::size_t i = 0; i < 4; ++i) {
        for (const std::byte* input : in.components) {
            found |= close(outputs[i], input, in.stride);
        }
        for (std::size_t j = 0; equal && j < i && outputs[i].stride_bytes() == sizeof(float); ++j) {
            found |= close(outputs[i], outputs[j].data(), outputs[j].stride_bytes());
        }
    }
    return found && where != SlowStreaming::nowhere;
}

/// For a job with one result in `out` for each vertex.
bool should_stream(const LoadStage& loader, const ClipPoints& out) noexcept;

} // namespace frusta::detail
