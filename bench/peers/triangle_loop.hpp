// The plain loop that culls triangles whose corners are already projected.
#pragma once

#include <frusta/flags.hpp>

#include <cstddef>
#include <cstdint>

namespace bench {

/// `pixels` holds x and y for each vertex. A triangle that reaches behind the eye has no area on
/// the screen, and is kept.
template <bool Branching>
std::size_t list_front_faces(const float* __restrict pixels, const std::uint8_t* __restrict flags,
                             const std::uint32_t* __restrict indices, std::size_t count,
                             std::uint32_t* __restrict list) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t a = indices[3 * i];
        const std::size_t b = indices[3 * i + 1];
        const std::size_t c = indices[3 * i + 2];
        const int any = flags[a] | flags[b] | flags[c];
        const int outside = (flags[a] & flags[b] & flags[c]) | (any & frusta::flag::invalid);
        if (Branching && outside != 0) {
            continue;
        }
        const auto edge = [&](std::size_t to, std::size_t axis) {
            return pixels[2 * to + axis] - pixels[2 * a + axis];
        };
        const int front = static_cast<int>(edge(b, 0) * edge(c, 1) < edge(b, 1) * edge(c, 0)) |
                          static_cast<int>((any & frusta::flag::behind) != 0);
        const auto keep = static_cast<std::size_t>(front & static_cast<int>(outside == 0));
        if (!Branching || keep != 0) {
            list[kept] = static_cast<std::uint32_t>(i);
            kept += keep;
        }
    }
    return kept;
}

} // namespace bench
