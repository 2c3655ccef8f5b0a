// The jobs that project a list of draws, each of packed vertices in a buffer of its own.
#pragma once

#include "peers/vertex_job.hpp"

namespace bench {

struct PackedMesh {
    const float* vertices;
    std::size_t count;
};

/// Draw i is `meshes[mesh_of[i]]` under model i, and its results follow those of the one before.
template <Layout Out>
struct DrawsJob {
    Camera camera;
    const PackedMesh* meshes;
    const std::uint32_t* mesh_of;
    const float* models; ///< 4x4, column by column.
    std::size_t count;
    float* out[3]; ///< Only the first, unless they are arrays.
};

} // namespace bench
