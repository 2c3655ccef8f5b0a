// A z-buffer loop as it is usually written, and the standard sort.
#include "job.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <limits>

namespace bench {
namespace {

[[gnu::flatten]] std::size_t draw_with_glm(const PlainDrawJob& shared) {
    const PlainDrawJob job = shared;
    const std::size_t pixels = std::size_t{job.width} * job.height;
    std::fill_n(job.depth, pixels, std::numeric_limits<float>::infinity());
    std::fill_n(job.index, pixels, ~0U);
    const glm::mat4 matrix = glm::make_mat4(job.matrix);
    const glm::vec2 half = glm::vec2(job.width, job.height) / 2.0F;
    for (std::size_t i = 0; i < job.count; ++i) {
        const glm::vec4 clip = matrix * glm::vec4(glm::make_vec3(job.points + 3 * i), 1);
        if (std::abs(clip.x) > clip.w || std::abs(clip.y) > clip.w || clip.z < 0 ||
            clip.z > clip.w) {
            continue;
        }
        const glm::vec3 at = glm::vec3(clip) * (1 / clip.w);
        const auto column = static_cast<std::uint32_t>(half.x + at.x * half.x);
        const auto row = static_cast<std::uint32_t>(half.y - at.y * half.y);
        const std::uint32_t pixel =
            std::min(row, job.height - 1) * job.width + std::min(column, job.width - 1);
        if (at.z < job.depth[pixel]) {
            job.depth[pixel] = at.z;
            job.index[pixel] = static_cast<std::uint32_t>(i);
        }
    }
    return pixels;
}

std::size_t sort_keys(const SortKeysJob& job) {
    std::copy_n(job.keys, job.count, job.sorted);
    std::sort(job.sorted, job.sorted + job.count);
    return job.count;
}

const PeerFamily usual_points([](const Registry& registry) {
    registry.add("z-buffer loop", draw_with_glm);
    registry.add("std::sort", sort_keys);
});

} // namespace
} // namespace bench
