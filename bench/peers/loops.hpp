// The loops around a peer's maths. A `Math` is made from a Camera, and maps x, y, z to a Vertex;
// `Math::compose` multiplies two matrices. The compiler vectorises whatever it can. Depth is
// already 0..1 after the divide, so no peer need map it.
#pragma once

#include "vertex_job.hpp"

#include <frusta/flags.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace bench {

struct Vertex {
    float x, y, z, w;
    float screen_x, screen_y, depth;
};

/// Such a `Math` reads `Camera::to_window`, and has no clip coordinates to give.
template <class Math>
inline constexpr bool has_viewport_in_matrix = false;

/// frusta's eight flags, without branches and as wide as a float, which vectorises best.
inline std::uint32_t classify(float x, float y, float z, float w) {
    namespace flag = frusta::flag;
    const auto when = [](bool holds, std::uint32_t bit) {
        return (0U - static_cast<std::uint32_t>(holds)) & bit;
    };
    const std::uint32_t flags = when(x < -w, flag::left) | when(x > w, flag::right) |
                                when(y < -w, flag::bottom) | when(y > w, flag::top) |
                                when(z < 0, flag::too_near) | when(z > w, flag::too_far) |
                                when(w < 0x1p-126F, flag::behind);
    const bool valid = std::abs(x) + std::abs(y) + std::abs(z) + std::abs(w) < 0x1p126F;
    return (flags & when(valid, 0xFF)) | when(!valid, flag::invalid);
}

inline std::uint32_t is_visible(const Vertex& v) {
    const auto bit = [](bool holds) { return static_cast<std::uint32_t>(holds); };
    return bit(std::abs(v.x) <= v.w) & bit(std::abs(v.y) <= v.w) & bit(v.z >= 0) & bit(v.z <= v.w);
}

/// Eight flags at a time.
inline void summarize(const std::uint8_t* flags, std::size_t count, std::uint8_t* summary) {
    std::uint64_t any = 0;
    std::uint64_t all = ~any;
    const auto merge = [&](std::uint64_t word) {
        any |= word;
        all &= word;
    };
    std::size_t i = 0;
    for (std::uint64_t word = 0; i + 8 <= count; i += 8) {
        std::memcpy(&word, flags + i, 8);
        merge(word);
    }
    for (; i < count; ++i) {
        merge(flags[i] * 0x0101010101010101U);
    }
    for (const int shift : {32, 16, 8}) {
        any |= any >> shift;
        all &= all >> shift;
    }
    summary[0] = static_cast<std::uint8_t>(any);
    summary[1] = static_cast<std::uint8_t>(all);
}

/// `Flag` is `void` for none.
template <Layout In, Layout Out, class Flag, class Math>
[[gnu::always_inline]] inline void
project_each(const Math& math, const float* __restrict x, const float* __restrict y,
             const float* __restrict z, float* __restrict out_x, float* __restrict out_y,
             float* __restrict out_depth, Flag* __restrict flags, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float* in = x + static_cast<std::size_t>(In) * i;
        const Vertex v = In == Layout::planar ? math(x[i], y[i], z[i]) : math(in[0], in[1], in[2]);
        float* out = out_x + static_cast<std::size_t>(Out) * i;
        out[0] = v.screen_x;
        (Out == Layout::planar ? out_y[i] : out[1]) = v.screen_y;
        (Out == Layout::planar ? out_depth[i] : out[2]) = v.depth;
        if constexpr (!std::is_void_v<Flag>) {
            flags[i] = static_cast<Flag>(classify(v.x, v.y, v.z, v.w));
        }
    }
}

/// A `Loop` projects the job's vertices to the outputs from element `first` on.
template <class VertexMath, Layout In, Layout Out>
struct VertexLoop {
    using Math = VertexMath;
    static constexpr Layout in = In;
    static constexpr Layout out = Out;

    template <class Flag>
    [[gnu::always_inline]] static void run(const Camera& camera, const Job& job, std::size_t first,
                                           Flag* flags) {
        const Math math(camera);
        const std::size_t at = first * static_cast<std::size_t>(Out);
        project_each<In, Out>(math, job.in[0], job.in[1], job.in[2], job.out[0] + at,
                              job.out[1] + at, job.out[2] + at, flags, job.count);
    }
};

template <class Loop, class Flag>
[[gnu::flatten]] std::size_t project(const Job& job) {
    Loop::run(job.camera, job, 0, static_cast<Flag*>(job.flags));
    return job.count;
}

template <class Loop, class Flag>
[[gnu::flatten]] std::size_t project_instances(const Job& shared) {
    const Job job = shared; // A copy, which no store of a byte can alias.
    Camera camera = job.camera;
    for (std::size_t i = 0; i < job.instances; ++i) {
        const std::size_t first = i * job.count;
        if constexpr (has_viewport_in_matrix<typename Loop::Math>) {
            Loop::Math::compose(job.camera.to_window, job.models + 16 * i, camera.to_window);
        } else {
            Loop::Math::compose(job.camera.matrix, job.models + 16 * i, camera.matrix);
        }
        Loop::run(camera, job, first, static_cast<Flag*>(job.flags + first));
        if constexpr (!std::is_void_v<Flag>) {
            summarize(job.flags + first, job.count, job.summaries + 2 * i);
        }
    }
    return job.instances * job.count;
}

template <class Loop>
void add_projection(const Registry& registry, const char* name) {
    registry.add(name, Peer{Work::project, Loop::in, Loop::out, project<Loop, void>});
}

/// For a library's preferred layout: projection, flags and instances.
template <class Loop>
void add_every_projection(const Registry& registry, const char* name) {
    add_projection<Loop>(registry, name);
    registry.add(name, Peer{Work::flags, Loop::in, Loop::out, project<Loop, std::uint8_t>});
    registry.add(name, Peer{Work::instances, Loop::in, Loop::out, project_instances<Loop, void>});
    registry.add(name, Peer{Work::instances_with_flags, Loop::in, Loop::out,
                            project_instances<Loop, std::uint8_t>});
}

/// For the layouts that a row imposes.
template <class Math>
void add_interleaved_projections(const Registry& registry, const char* name) {
    add_projection<VertexLoop<Math, Layout::packed, Layout::packed>>(registry, name);
    add_projection<VertexLoop<Math, Layout::vertex32, Layout::planar>>(registry, name);
}

} // namespace bench
