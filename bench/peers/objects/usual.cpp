// Arvo's method on a box's centre and half-sizes, in GLM, an object at a time.
#include "job.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace bench {
namespace {

std::size_t place_with_glm(const PackedWorldBoxesJob& shared) {
    const PackedWorldBoxesJob job = shared;
    for (std::size_t i = 0; i < job.count; ++i) {
        const glm::mat4 model = glm::make_mat4(job.models + 16 * i);
        const glm::vec3 low = glm::make_vec3(job.corners + 6 * i);
        const glm::vec3 high = glm::make_vec3(job.corners + 6 * i + 3);
        const glm::vec3 half = 0.5F * (high - low);
        const glm::vec3 center(model * glm::vec4(0.5F * (high + low), 1));
        const glm::vec3 reach(glm::abs(model[0]) * half.x + glm::abs(model[1]) * half.y +
                              glm::abs(model[2]) * half.z);
        const glm::vec3 world[] = {center - reach, center + reach};
        std::memcpy(job.world + 6 * i, world, sizeof(world));
    }
    return job.count;
}

const PeerFamily usual_objects([](const Registry& registry) {
    registry.add("GLM", place_with_glm);
});

} // namespace
} // namespace bench
