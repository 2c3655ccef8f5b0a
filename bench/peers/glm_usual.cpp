#include "draws/each_draw.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace bench {
namespace {

glm::mat4 load_matrix(const float* m) {
    return {m[0], m[1], m[2],  m[3],  m[4],  m[5],  m[6],  m[7],
            m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]};
}

class GlmMath {
public:
    explicit GlmMath(const Camera& camera)
        : matrix_(load_matrix(camera.matrix)),
          scale_(camera.scale[0], camera.scale[1], camera.scale[2]),
          offset_(camera.offset[0], camera.offset[1], camera.offset[2]) {}

    Vertex operator()(float x, float y, float z) const {
        const glm::vec4 clip = matrix_ * glm::vec4(x, y, z, 1);
        // GCC vectorises this better when depth is mapped like x and y, needless as that is.
        const glm::vec3 window = glm::vec3(clip) * (1 / clip.w) * scale_ + offset_;
        return {clip.x, clip.y, clip.z, clip.w, window.x, window.y, window.z};
    }

    static void compose(const float* a, const float* b, float* product) {
        const glm::mat4 matrix = load_matrix(a) * load_matrix(b);
        std::memcpy(product, &matrix, sizeof(matrix));
    }

private:
    glm::mat4 matrix_;
    glm::vec3 scale_;
    glm::vec3 offset_;
};

template <Layout In, bool Branching>
[[gnu::flatten]] std::size_t visible_with_glm(const Job& job) {
    const GlmMath math(job.camera);
    const float* __restrict in = job.in[0];
    float* __restrict out = job.out[0];
    const std::size_t count = job.count;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const float* from = in + static_cast<std::size_t>(In) * i;
        const Vertex v = math(from[0], from[1], from[2]);
        const std::uint32_t visible = is_visible(v);
        if (!Branching || visible != 0) {
            const auto index = static_cast<std::uint32_t>(i);
            out[4 * kept] = v.screen_x;
            out[4 * kept + 1] = v.screen_y;
            out[4 * kept + 2] = v.depth;
            std::memcpy(out + 4 * kept + 3, &index, sizeof(index));
            kept += visible;
        }
    }
    return kept;
}

template <Layout In>
void add_glm_visible(const Registry& registry) {
    registry.add("GLM, branching",
                 Peer{Work::visible, In, Layout::vec4, visible_with_glm<In, true>});
    registry.add("GLM, branchless",
                 Peer{Work::visible, In, Layout::vec4, visible_with_glm<In, false>});
}

const PeerFamily glm_peers([](const Registry& registry) {
    using PackedLoop = VertexLoop<GlmMath, Layout::packed, Layout::packed>;
    add_every_projection<PackedLoop>(registry, "GLM");
    add_projection<VertexLoop<GlmMath, Layout::vertex32, Layout::planar>>(registry, "GLM");
    add_draws<GlmMath>(registry, "GLM");
    add_glm_visible<Layout::packed>(registry);
    add_glm_visible<Layout::vec4>(registry);
});

} // namespace
} // namespace bench
