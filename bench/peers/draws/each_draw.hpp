// The loop over a list of draws, around one of loops.hpp's loops over vertices.
#pragma once

#include "job.hpp"
#include "peers/loops.hpp"

namespace bench {

template <class Loop>
[[gnu::flatten]] std::size_t project_each_draw(const DrawsJob<Loop::out>& shared) {
    const DrawsJob<Loop::out> list = shared;
    Camera camera = list.camera;
    Job draw = {.out = {list.out[0], list.out[1], list.out[2]}};
    std::size_t first = 0;
    for (std::size_t i = 0; i < list.count; ++i) {
        if constexpr (has_viewport_in_matrix<typename Loop::Math>) {
            Loop::Math::compose(list.camera.to_window, list.models + 16 * i, camera.to_window);
        } else {
            Loop::Math::compose(list.camera.matrix, list.models + 16 * i, camera.matrix);
        }
        const PackedMesh& mesh = list.meshes[list.mesh_of[i]];
        draw.in[0] = mesh.vertices;
        draw.count = mesh.count;
        Loop::run(camera, draw, first, static_cast<void*>(nullptr));
        first += mesh.count;
    }
    return first;
}

template <class Math>
void add_draws(const Registry& registry, const char* name) {
    registry.add(name, project_each_draw<VertexLoop<Math, Layout::packed, Layout::planar>>);
    registry.add(name, project_each_draw<VertexLoop<Math, Layout::packed, Layout::packed>>);
}

} // namespace bench
