// The vertex shader's lines, in GLM.
#include "job.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace bench {
namespace {

enum class Blended { matrices, results };

template <Blended What>
std::size_t skin_with_glm(const SkinJob& job) {
    const auto* __restrict palette = reinterpret_cast<const glm::mat4*>(job.matrices);
    const auto* __restrict in = reinterpret_cast<const glm::vec3*>(job.in);
    auto* __restrict out = reinterpret_cast<glm::vec3*>(job.out);
    const std::size_t count = job.count;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint16_t* j = job.joints + 4 * i;
        const float* w = job.weights + 4 * i;
        const glm::vec4 p(in[i], 1);
        if constexpr (What == Blended::matrices) {
            out[i] = (palette[j[0]] * w[0] + palette[j[1]] * w[1] + palette[j[2]] * w[2] +
                      palette[j[3]] * w[3]) *
                     p;
        } else {
            out[i] = palette[j[0]] * p * w[0] + palette[j[1]] * p * w[1] +
                     palette[j[2]] * p * w[2] + palette[j[3]] * p * w[3];
        }
    }
    return count;
}

const PeerFamily usual_skinning([](const Registry& registry) {
    registry.add("GLM", skin_with_glm<Blended::matrices>);
    registry.add("GLM, blending results", skin_with_glm<Blended::results>);
});

} // namespace
} // namespace bench
