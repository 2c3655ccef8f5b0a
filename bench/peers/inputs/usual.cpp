// `mat4 * vec4` in GLM, a vertex at a time.
#include "job.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <cstring>

namespace bench {
namespace {

/// `clip_at(i)` gives element i in clip space.
template <class ClipAt>
void divide_each(const Camera& camera, ClipAt clip_at, float* __restrict x, float* __restrict y,
                 float* __restrict depth, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec4 clip = clip_at(i);
        const glm::vec3 ndc = glm::vec3(clip) * (1 / clip.w);
        x[i] = ndc.x * camera.scale[0] + camera.offset[0];
        y[i] = ndc.y * camera.scale[1] + camera.offset[1];
        depth[i] = ndc.z;
    }
}

std::size_t doubles_with_glm(const DoublesJob& job) {
    glm::dmat4 matrix;
    std::memcpy(&matrix[0][0], job.to_clip, sizeof(matrix));
    const auto clip_at = [matrix, in = job.in](std::size_t i) {
        return glm::vec4(matrix * glm::dvec4(in[3 * i], in[3 * i + 1], in[3 * i + 2], 1));
    };
    divide_each(job.camera, clip_at, job.out[0], job.out[1], job.out[2], job.count);
    return job.count;
}

std::size_t subset_with_glm(const SubsetJob& job) {
    glm::mat4 matrix;
    std::memcpy(&matrix[0][0], job.camera.matrix, sizeof(matrix));
    const auto clip_at = [matrix, &job](std::size_t i) {
        const std::uint32_t index = job.indices[i];
        return matrix * glm::vec4(job.in[0][index], job.in[1][index], job.in[2][index], 1);
    };
    divide_each(job.camera, clip_at, job.out[0], job.out[1], job.out[2], job.count);
    return job.count;
}

const PeerFamily usual_inputs([](const Registry& registry) {
    registry.add("GLM", doubles_with_glm);
    registry.add("GLM", subset_with_glm);
});

} // namespace
} // namespace bench
