// One small mesh in GLM, a vertex at a time.
#include "job.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <cstring>

namespace bench {
namespace {

template <class Job, class Compute>
void write_small(const float* __restrict in, float* __restrict x, float* __restrict y,
                 float* __restrict z, std::size_t count, Compute compute) {
    for (std::size_t i = 0; i < count; ++i) {
        const float* from = in + Job::in_stride * i;
        const glm::vec4 result = compute(glm::vec3(from[0], from[1], from[2]));
        if constexpr (Job::out_stride == 1) {
            x[i] = result.x;
            y[i] = result.y;
            z[i] = result.z;
        } else {
            for (std::size_t k = 0; k < Job::components; ++k) {
                x[Job::out_stride * i + k] = result[static_cast<int>(k)];
            }
        }
    }
}

template <class Job>
[[gnu::flatten]] std::size_t small_with_glm(const Job& job) {
    glm::mat4 matrix;
    std::memcpy(&matrix[0][0], job.camera.matrix, sizeof(matrix));
    const auto each = [&](auto compute) {
        write_small<Job>(job.in, job.out[0], job.out[1], job.out[2], job.count, compute);
    };
    if constexpr (Job::work == SmallWork::project) {
        const glm::vec3 scale(job.camera.scale[0], job.camera.scale[1], job.camera.scale[2]);
        const glm::vec3 offset(job.camera.offset[0], job.camera.offset[1], job.camera.offset[2]);
        each([&](const glm::vec3& position) {
            const glm::vec4 clip = matrix * glm::vec4(position, 1);
            return glm::vec4(glm::vec3(clip) * (1 / clip.w) * scale + offset, 0);
        });
    } else if constexpr (Job::work == SmallWork::normals) {
        const glm::mat3 moves = glm::transpose(glm::inverse(glm::mat3(matrix)));
        each([&](const glm::vec3& normal) { return glm::vec4(glm::normalize(moves * normal), 0); });
    } else {
        each([&](const glm::vec3& position) { return matrix * glm::vec4(position, 1); });
    }
    return job.count;
}

const PeerFamily usual_small_jobs([](const Registry& registry) {
    const auto add = [&]<class Job>() { registry.add("GLM", small_with_glm<Job>); };
    for_small_projections(add);
    for_small_transforms(add);
});

} // namespace
} // namespace bench
