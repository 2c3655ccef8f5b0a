// The choice to write past the cache. The options are resolved ones.
#pragma once

#include "exec/load_stage.hpp"

#include <frusta/points.hpp>

namespace frusta::detail {

/// For a job that reads and writes `bytes_each` for each of `count` elements.
bool should_stream(const Options& options, std::size_t count, std::size_t bytes_each) noexcept;

/// Whether an output stays close to an input, or to another output, within their 4096-byte pages.
/// Large arrays from `malloc` all do, since each starts at the same offset in a page.
inline bool has_equal_offsets(const Vertices& in, const ClipPoints& out) {
    const auto close = [](const Strided<float>& output, const void* other, std::size_t stride) {
        constexpr std::uintptr_t page = 4096;
        constexpr std::uintptr_t near_enough = 4 * cache_line;
        const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(output.data()) -
                                     reinterpret_cast<std::uintptr_t>(other);
        return output.stride_bytes() == stride && (ahead + near_enough) % page <= 2 * near_enough;
    };
    const Strided<float> outputs[] = {out.x, out.y, out.z, out.w};
    bool found = false;
    for (std::size_t i = 0; i < 4; ++i) {
        for (const std::byte* input : in.components) {
            found |= close(outputs[i], input, in.stride);
        }
        for (std::size_t j = 0; j < i && outputs[i].stride_bytes() == sizeof(float); ++j) {
            found |= close(outputs[i], outputs[j].data(), outputs[j].stride_bytes());
        }
    }
    return found;
}

/// For a job with one result in `out` for each vertex.
bool should_stream(const LoadStage& loader, const ClipPoints& out) noexcept;

} // namespace frusta::detail
