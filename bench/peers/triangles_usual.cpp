// Plain loops that cull triangles.
#include "plain_math.hpp"
#include "triangle_loop.hpp"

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

/// Projects each vertex once, with `out[0]` and `flags` as scratch.
template <bool Branching>
[[gnu::flatten]] std::size_t cull_triangles(const Job& job) {
    project_corners(PlainMath(job.camera), job.in[0], job.in[1], job.in[2], job.out[0], job.flags,
                    job.count);
    return list_front_faces<Branching>(job.out[0], job.flags, job.indices, job.triangles, job.kept);
}

const PeerFamily triangle_peers([](const Registry& registry) {
    registry.add("plain loop, branching",
                 Peer{Work::triangles, Layout::planar, Layout::packed, cull_triangles<true>});
    registry.add("plain loop, branchless",
                 Peer{Work::triangles, Layout::planar, Layout::packed, cull_triangles<false>});
});

} // namespace
} // namespace bench
