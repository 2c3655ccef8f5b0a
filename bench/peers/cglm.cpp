// cglm takes no const pointers, though it writes only to its last argument.
#include "loops.hpp"

#include <cglm/mat4.h>

namespace bench {
namespace {

vec4* as_vectors(const float* values) {
    return reinterpret_cast<vec4*>(const_cast<float*>(values));
}

class CglmMath {
public:
    explicit CglmMath(const Camera& camera) : camera_(camera) {}

    void to_window(vec4 position, vec4 clip, vec4 window) const {
        vec4 ndc;
        vec4 sum;
        glm_mat4_mulv(as_vectors(camera_.matrix), position, clip);
        glm_vec4_scale(clip, 1 / clip[3], ndc);
        glm_vec4_copy(*as_vectors(camera_.offset), sum);
        glm_vec4_muladd(ndc, *as_vectors(camera_.scale), sum);
        glm_vec4_copy(sum, window);
    }

    Vertex operator()(float x, float y, float z) const {
        vec4 position = {x, y, z, 1};
        vec4 clip;
        vec4 window;
        to_window(position, clip, window);
        return {clip[0], clip[1], clip[2], clip[3], window[0], window[1], window[2]};
    }

    static void compose(const float* a, const float* b, float* product) {
        glm_mat4_mul(as_vectors(a), as_vectors(b), as_vectors(product));
    }

private:
    Camera camera_;
};

/// Whole aligned vectors in and out, as cglm likes them.
struct Vec4Loop {
    using Math = CglmMath;
    static constexpr Layout in = Layout::vec4;
    static constexpr Layout out = Layout::vec4;

    template <class Flag>
    static void run(const Camera& camera, const Job& job, std::size_t first, Flag* flags) {
        const CglmMath math(camera);
        vec4* __restrict positions = as_vectors(job.in[0]);
        vec4* __restrict windows = as_vectors(job.out[0]) + first;
        const std::size_t count = job.count;
        for (std::size_t i = 0; i < count; ++i) {
            vec4 clip;
            math.to_window(positions[i], clip, windows[i]);
            if constexpr (!std::is_void_v<Flag>) {
                flags[i] = static_cast<Flag>(classify(clip[0], clip[1], clip[2], clip[3]));
            }
        }
    }
};

const PeerFamily cglm_peers([](const Registry& registry) {
    add_every_projection<Vec4Loop>(registry, "cglm");
    add_interleaved_projections<CglmMath>(registry, "cglm");
});

} // namespace
} // namespace bench
