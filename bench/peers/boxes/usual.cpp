// cglm's test, a box at a time. cglm takes no const pointers, though it writes to neither.
#include "job.hpp"

#include <cglm/box.h>

namespace bench {
namespace {

[[gnu::flatten]] std::size_t cull_with_cglm(const PackedBoxesJob& shared) {
    PackedBoxesJob job = shared;
    vec3* corners = reinterpret_cast<vec3*>(const_cast<float*>(job.corners));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < job.count; ++i) {
        job.kept[kept] = static_cast<std::uint32_t>(i);
        kept += glm_aabb_frustum(corners + 2 * i, reinterpret_cast<vec4*>(job.planes)) ? 1U : 0U;
    }
    return kept;
}

const PeerFamily usual_boxes([](const Registry& registry) {
    registry.add("cglm", cull_with_cglm);
});

} // namespace
} // namespace bench
