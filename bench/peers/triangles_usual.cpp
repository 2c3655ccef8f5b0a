// Plain loops that cull triangles.
#include "plain_math.hpp"

namespace bench {
namespace {

void project_corners(const PlainMath& math, const float* __restrict x, const float* __restrict y,
                     const float* __restrict z, float* __restrict pixels,
                     std::uint8_t* __restrict flags, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const Vertex v = math(x[i], y[i], z[i]);
        pixels[2 * i] = v.screen_x;
        pixels[2 * i + 1] = v.screen_y;
        flags[i] = static_cast<std::uint8_t>(classify(v.x, v.y, v.z, v.w));
    }
}

/// Projects each vertex once, with `out[0]` and `flags` as scratch. A triangle that reaches behind
/// the eye has no area on the screen, and is kept.
template <bool Branching>
[[gnu::flatten]] std::size_t cull_triangles(const Job& job) {
    project_corners(PlainMath(job.camera), job.in[0], job.in[1], job.in[2], job.out[0], job.flags,
                    job.count);
    const float* __restrict pixels = job.out[0];
    const std::uint8_t* __restrict flags = job.flags;
    const std::uint32_t* __restrict indices = job.indices;
    std::uint32_t* __restrict list = job.kept;
    const std::size_t count = job.triangles;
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

const PeerFamily triangle_peers([](const Registry& registry) {
    registry.add("plain loop, branching",
                 Peer{Work::triangles, Layout::planar, Layout::packed, cull_triangles<true>});
    registry.add("plain loop, branchless",
                 Peer{Work::triangles, Layout::planar, Layout::packed, cull_triangles<false>});
});

} // namespace
} // namespace bench
