// `mat4 * vec4` in GLM, a vertex at a time.
#include "job.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <cstring>

namespace bench {
namespace {

template <class Job>
std::size_t with_glm(const Job& job) {
    glm::mat4 matrix;
    std::memcpy(&matrix[0][0], job.matrix, sizeof(matrix));
    const float* __restrict in = job.in;
    float* __restrict out = job.out;
    const std::size_t count = job.count;
    for (std::size_t i = 0; i < count; ++i) {
        const float* from = in + Job::in_floats * i;
        const glm::vec3 vector(from[0], from[1], from[2]);
        const glm::vec4 result = Job::translates ? matrix * glm::vec4(vector, 1)
                                                 : glm::vec4(glm::mat3(matrix) * vector, 0);
        for (std::size_t row = 0; row < Job::rows; ++row) {
            out[Job::out_floats * i + row] = result[static_cast<int>(row)];
        }
    }
    return count;
}

const PeerFamily usual_transforms([](const Registry& registry) {
    registry.add("GLM", with_glm<AffineJob>);
    registry.add("GLM", with_glm<ToClipJob>);
    registry.add("GLM", with_glm<DirectionsJob>);
});

} // namespace
} // namespace bench
