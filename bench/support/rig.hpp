// A seeded skin: four of 64 joints for each vertex, in no order, and no weight of zero.
#pragma once

#include "scene.hpp"

#include <frusta/skin.hpp>

namespace bench {

/// Copies share the memory.
struct Rig {
    static constexpr std::size_t joint_count = 64;

    Buffer<float> matrices = make_models(joint_count);
    Buffer<std::uint16_t> joints;
    Buffer<float> weights;

    explicit Rig(std::size_t vertices)
        : joints(4 * vertices, Use::input), weights(4 * vertices, Use::input) {
        const Buffer<std::uint32_t> random = make_indices(4 * vertices, joint_count * 100);
        for (std::size_t first = 0; first < random.size(); first += 4) {
            float sum = 0;
            for (std::size_t i = first; i < first + 4; ++i) {
                const std::size_t share = 1 + random[i] / joint_count;
                joints[i] = static_cast<std::uint16_t>(random[i] % joint_count);
                sum += weights[i] = static_cast<float>(share);
            }
            for (float& weight : weights.subspan(first, 4)) {
                weight /= sum;
            }
        }
    }

    frusta::Skin skin() const {
        return {frusta::ModelMatrices::column_major_4x4(matrices.data(), joint_count),
                frusta::Influences::packed(joints.data(), weights.data(), joints.size() / 4)};
    }
};

} // namespace bench
