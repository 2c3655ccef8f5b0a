// Skinning and morphing.
#include "stage.hpp"
#include "support/rig.hpp"

namespace bench {
namespace {

constexpr std::size_t influence_bytes = 4 * (sizeof(std::uint16_t) + sizeof(float));

Workload skin_packed(const Input& input) {
    const Stage stage(input);
    const auto call = [rig = Rig(stage.count), in = interleave(*input.points, 3),
                       out = Buffer<float>(3 * stage.count, Use::output)](const Stage& s) {
        return frusta::skin_positions(rig.skin(), frusta::Positions::packed(in.data(), s.count),
                                      frusta::Points::packed(out.data(), s.count),
                                      s.projector.options());
    };
    return stage.run(2 * point_bytes + influence_bytes, call);
}

/// Positions and normals, side by side in each vertex.
Workload skin_with_normals(const Input& input) {
    const Stage stage(input);
    const auto call = [rig = Rig(stage.count), in = interleave(*input.points, 6),
                       out = Buffer<float>(6 * stage.count, Use::output)](const Stage& s) {
        const auto attribute = [&](std::size_t first) {
            return frusta::SkinnedAttribute{
                frusta::Positions::interleaved(in.data() + first, s.count, 2 * point_bytes),
                frusta::Points::interleaved(out.data() + first, s.count, 2 * point_bytes)};
        };
        return frusta::skin_vertices(rig.skin(), {attribute(0), attribute(3)},
                                     s.projector.options());
    };
    return stage.run(4 * point_bytes + influence_bytes, call);
}

Workload morph_two_targets(const Input& input) {
    const auto call = [first = interleave(*input.points, 3),
                       second = interleave(*input.points, 3)](const Stage& s) {
        const frusta::Positions targets[] = {frusta::Positions::packed(first.data(), s.count),
                                             frusta::Positions::packed(second.data(), s.count)};
        const float weights[] = {0.25F, 0.5F};
        return frusta::apply_morph({targets, weights}, s.in, s.xyz(), s.projector.options());
    };
    return Stage(input).run(4 * point_bytes, call);
}

const KernelFamily skin_kernels({
    {"skin", skin_packed},
    {"skin_normals", skin_with_normals},
    {"morph", morph_two_targets},
});

} // namespace
} // namespace bench
