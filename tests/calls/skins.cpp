// Skinning and morphing.
#include "calls/arguments.hpp"

#include "calls/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace frusta::test {
namespace {

/// Makes nearly every vertex's float weights sum to `total`, as a real rig's do.
void scale_weights(Trial& t, const Rows& weights, std::size_t each, float total) {
    std::vector<float> row(each);
    for (std::size_t i = 0; i < weights.usable; ++i) {
        std::memcpy(row.data(), weights.at<std::byte>(i), each * sizeof(float));
        float sum = 0;
        for (float& weight : row) {
            sum += weight = std::abs(weight);
        }
        const bool stays = t.setting.special_values && t.random.one_in(30);
        for (float& weight : row) {
            weight = stays || weight == 0 ? weight : weight / sum * total;
        }
        std::memcpy(weights.at<std::byte>(i), row.data(), each * sizeof(float));
    }
}

/// `per_vertex` of a vertex's `in_all` influences.
Influences any_influence_set(Trial& t, std::size_t per_vertex, std::size_t in_all,
                             std::size_t joint_count, bool is_last) {
    const std::size_t vertices = t.about(t.count);
    const std::size_t each = per_vertex == 0 ? 1 : per_vertex;
    const bool implied = (is_last || t.rarely()) && t.below(4) == 2;
    const std::size_t stored = implied && each > 1 ? each - 1 : each;
    const auto rows_of = [&](Format format, std::size_t size) {
        const std::size_t stride = bytes_of(format) * (size + t.pick<std::size_t>({0, 0, 0, 3}));
        return t.input(vertices, format, size, stride);
    };
    const Format numbers = t.rarely() ? Format::float32 : t.pick({Format::uint16, Format::uint8});
    const Format shares =
        t.pick({Format::float32, Format::float32, Format::unorm16, Format::unorm8});
    const Rows joints = rows_of(numbers, each);
    const Rows weights = rows_of(shares, stored);
    fill_below(t, joints, numbers, each, joint_count);

    const std::size_t with_unused =
        t.one_in(3) && !(implied && each == 1) ? std::min(joints.usable, weights.usable) : 0;
    const bool marked = t.flip();
    for (std::size_t i = 0; i < with_unused; ++i) {
        const std::size_t slot = t.random.below(stored);
        std::memset(weights.at<std::byte>(i) + slot * bytes_of(shares), 0, bytes_of(shares));
        std::memset(joints.at<std::byte>(i) + slot * bytes_of(numbers), 0xFF,
                    marked ? bytes_of(numbers) : 0);
    }
    if (shares == Format::float32 && !t.one_in(4)) {
        scale_weights(t, weights, stored, static_cast<float>(stored) / static_cast<float>(in_all));
    }
    return Influences::of({joints.first, joints.stride, numbers},
                          {weights.first, weights.stride, shares}, vertices, per_vertex,
                          implied ? LastWeight::implied : LastWeight::stored);
}

Skin any_skin(Trial& t, std::size_t per_vertex) {
    const std::size_t joints = t.about(t.pick<std::size_t>({64, 1, 3, 7, 7, 20, 193, 300}));
    const ModelMatrices matrices = any_models(t, joints);
    const std::size_t second = t.below(3) == 2 ? t.random.below(per_vertex) : 0;
    const Influences first = any_influence_set(t, t.rarely() ? t.below(10) : per_vertex - second,
                                               per_vertex, joints, second == 0);
    return {matrices, second == 0
                          ? first
                          : first.with(any_influence_set(t, second, per_vertex, joints, true))};
}

/// Holds what a Morph borrows.
struct AnyMorph {
    std::vector<Positions> targets;
    std::vector<float> weights;

    AnyMorph(Trial& t, std::size_t size) : targets(size), weights(t.about(size)) {
        for (Positions& target : targets) {
            target = t.one_in(6) ? Positions() : any_positions(t, t.about(t.count));
        }
        for (float& weight : weights) {
            weight = t.one_in(5) ? 0 : static_cast<float>(t.mostly(t.random.signed_unit()));
        }
    }
    operator Morph() const { return {targets, weights}; }
};

void one_attribute(Trial& t) {
    const Skin skin = any_skin(t, t.pick<std::size_t>({4, 1, 2, 3, 4}));
    const Positions rest = interleaved(t, t.count, t.pick<std::size_t>({12, 16, 44}));
    const Points out = t.flip() ? point_outputs(t, t.count) : packed_outputs(t, t.count);
    t.is("skin_normals") ? SHARED(skin_normals(skin, rest, out, t.options))
                         : SHARED(skin_positions(skin, rest, out, t.options));
}

TangentSigns any_signs(Trial& t) {
    const Strided<const float> rest = t.one_in(4) ? Strided<const float>() : any_floats(t, t.count);
    return {rest, t.output<float>(t.count)};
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
                                      attribute(t.flip()), t.flip() ? any_signs(t) : TangentSigns{},
                                      t.flip()};
    SHARED(skin_vertices(skin, vertices, t.options));
}

void tangents(Trial& t) {
    const Mat4 model = any_matrix(t, scaling({t.pick({-2.0, 2.0}), 1, 0.5}));
    const Positions rest = any_positions(t, t.count);
    const Points out = point_outputs(t, t.count);
    const TangentSigns signs = any_signs(t);
    SHARED(transform_tangents(model, rest, out, signs, t.options));
}

void morphing(Trial& t) {
    const AnyMorph morph(t, t.pick<std::size_t>({2, 0, 1}));
    const Positions rest = any_positions(t, t.count);
    const Points out = point_outputs(t, t.count);
    SHARED(apply_morph(morph, rest, out, t.options));
}

const Descriptions descriptions({
    {"skin skin_normals", one_attribute, most, weighing(4)},
    {"skin_vertices", whole_vertices, most, weighing(4)},
    {"tangents", tangents},
    {"morph", morphing},
});

} // namespace
} // namespace frusta::test
