#include "guarantees/calls.hpp"

#include <frusta/skin.hpp>

namespace frusta::test {
namespace {

void skin_calls(Rehearsal& r) {
    constexpr std::size_t joint_count = 300;
    const Cloud rest = r.cloud();
    const Cloud palette = random_cloud(r.random, 4 * joint_count);
    const std::vector<double> doubles(rest.floats.begin(), rest.floats.end());
    std::vector<std::uint8_t> joints(4 * r.count);
    std::vector<float> weights(4 * r.count);
    for (std::size_t i = 0; i < joints.size(); ++i) {
        joints[i] = static_cast<std::uint8_t>(r.random.below(64));
        weights[i] = r.random.signed_unit();
    }
    const auto matrices = ModelMatrices::row_major_3x4(palette.floats.data(), joint_count);
    const Skin usual = {matrices.slice(0, 64),
                        Influences::packed(joints.data(), weights.data(), r.count)};
    const Skin large = {matrices, usual.influences.with(Influences::interleaved(
                                      joints.data(), joints.data(), r.count, 4, 3))};
    const Positions targets[] = {Positions::packed_doubles(doubles.data(), r.count)};
    const float amounts[] = {0.5f};
    const Morph morph = {targets, amounts};

    std::vector<float> first(3 * r.count);
    std::vector<float> second(3 * r.count);
    const Points out = Points::packed(first.data(), r.count);
    const Points other = Points::packed(second.data(), r.count);
    const Positions in = rest.positions();
    r.shared("skin_positions", [&] { return skin_positions(usual, in, out, r.options); });
    r.hash(first);
    r.shared("skin_normals", [&] { return skin_normals(usual, in, out, r.options); });
    r.hash(first);
    r.shared("skin_vertices", [&] {
        return skin_vertices(large, {.positions = {in, out, morph}, .tangents = {in, other}},
                             r.options);
    });
    r.hash(first, second);
    r.shared("apply_morph", [&] { return apply_morph(morph, in, out, r.options); });
    r.hash(first);
}

const Family skin_family("skin", skin_calls);

} // namespace
} // namespace frusta::test
