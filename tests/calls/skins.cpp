// Skinning and morphing.
#include "calls/arguments.hpp"

#include "calls/values.hpp"

namespace frusta::test {
namespace {

Influences any_influence_set(Trial& t, std::size_t per_vertex, std::size_t joint_count) {
    const std::size_t vertices = t.about(t.count);
    const auto attribute = [&](Format format, std::size_t end) -> InfluenceAttribute {
        const std::size_t each = per_vertex == 0 ? 1 : per_vertex;
        const std::size_t stride = bytes_of(format) * (each + t.pick<std::size_t>({0, 0, 0, 3}));
        const Rows rows = t.input(vertices, format, each, stride);
        if (end != SIZE_MAX) {
            fill_below(t, rows, format, each, end);
        }
        return {rows.first, rows.stride, format};
    };
    const InfluenceAttribute joints = attribute(
        t.rarely() ? Format::float32 : t.pick({Format::uint16, Format::uint8}), joint_count);
    const Format weights =
        t.pick({Format::float32, Format::float32, Format::unorm16, Format::unorm8});
    return Influences::of(joints, attribute(weights, SIZE_MAX), vertices, per_vertex);
}

Skin any_skin(Trial& t, std::size_t per_vertex) {
    const std::size_t joints = t.about(t.pick<std::size_t>({64, 1, 3, 7, 7, 20, 193, 300}));
    const ModelMatrices matrices = any_models(t, joints);
    const std::size_t second = t.below(3) == 2 ? t.random.below(per_vertex) : 0;
    const Influences first =
        any_influence_set(t, t.rarely() ? t.below(10) : per_vertex - second, joints);
    return {matrices, second == 0 ? first : first.with(any_influence_set(t, second, joints))};
}

/// Holds what a Morph borrows.
struct AnyMorph {
    std::vector<Positions> targets;
    std::vector<float> weights;

    AnyMorph(Trial& t, std::size_t size) : targets(size), weights(t.about(size)) {
        for (Positions& target : targets) {
            target = any_positions(t, t.about(t.count));
        }
        for (float& weight : weights) {
            weight = t.one_in(5) ? 0 : static_cast<float>(t.mostly(t.random.signed_unit()));
        }
    }
    operator Morph() const { return {targets, weights}; }
};

void packed_skin(Trial& t) {
    const Skin skin = any_skin(t, 4);
    const Positions rest = interleaved(t, t.count, 12);
    const Points out = packed_outputs(t, t.count);
    t.is("skin_normals") ? SHARED(skin_normals(skin, rest, out, t.options))
                         : SHARED(skin_positions(skin, rest, out, t.options));
}

void whole_vertices(Trial& t) {
    const Skin skin = any_skin(t, t.pick<std::size_t>({4, 1, 2, 3, 5, 6, 8, 7}));
    const AnyMorph morph(t, t.below(3));
    const auto attribute = [&](bool wanted) {
        return wanted
                   ? SkinnedAttribute{any_positions(t, t.count), point_outputs(t, t.count), morph}
                   : SkinnedAttribute{};
    };
    const SkinnedVertices vertices = {attribute(!t.one_in(2)), attribute(!t.one_in(2)),
                                      attribute(t.flip())};
    SHARED(skin_vertices(skin, vertices, t.options));
}

void morphing(Trial& t) {
    const AnyMorph morph(t, t.pick<std::size_t>({2, 0, 1}));
    const Positions rest = any_positions(t, t.count);
    const Points out = point_outputs(t, t.count);
    SHARED(apply_morph(morph, rest, out, t.options));
}

const Descriptions descriptions({
    {"skin skin_normals", packed_skin, most, weighing(4)},
    {"skin_vertices", whole_vertices, most, weighing(4)},
    {"morph", morphing},
});

} // namespace
} // namespace frusta::test
