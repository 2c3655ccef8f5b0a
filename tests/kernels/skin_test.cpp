// Skinning and morphing, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"

#include <frusta/skin.hpp>

#include <algorithm>

namespace frusta::test {
namespace {

/// Guarded rows of `per_vertex` values, each from `make()`.
template <class Make>
InfluenceAttribute influence_rows(Trial& trial, Format format, std::size_t per_vertex, Make make) {
    constexpr std::size_t size = sizeof(make());
    const std::size_t stride = size * (per_vertex + trial.random.pick<std::size_t>({0, 0, 0, 3}));
    std::byte* first = trial.input(trial.count, size * per_vertex, stride, size);
    for (std::size_t i = 0; i < trial.count * per_vertex; ++i) {
        const auto value = make();
        std::memcpy(first + i / per_vertex * stride + i % per_vertex * size, &value, size);
    }
    return {first, stride, format};
}

Influences random_influence_set(Trial& trial, std::size_t per_vertex, std::size_t joints) {
    const auto integers = [&](Format format, bool wide, std::size_t end) {
        const auto make = [&] { return trial.random.below(end); };
        return wide ? influence_rows(trial, format, per_vertex,
                                     [&] { return static_cast<std::uint16_t>(make()); })
                    : influence_rows(trial, format, per_vertex,
                                     [&] { return static_cast<std::uint8_t>(make()); });
    };
    const bool wide_joints = trial.random.one_in(2);
    const bool wide_weights = trial.random.one_in(2);
    const InfluenceAttribute joint_rows =
        integers(wide_joints ? Format::uint16 : Format::uint8, wide_joints, joints);
    const InfluenceAttribute weight_rows =
        trial.random.one_in(2)
            ? influence_rows(trial, Format::float32, per_vertex, [&] { return trial.coordinate(); })
            : integers(wide_weights ? Format::unorm16 : Format::unorm8, wide_weights, 0x10000);
    return Influences::of(joint_rows, weight_rows, trial.count, per_vertex);
}

Skin random_skin(Trial& trial, std::size_t per_vertex) {
    const auto joints = trial.random.pick<std::size_t>({1, 3, 7, 7, 20, 193});
    const ModelMatrices matrices = random_models(trial, joints);
    const std::size_t second = trial.random.one_in(3) ? trial.random.below(per_vertex) : 0;
    const Influences first = random_influence_set(trial, per_vertex - second, joints);
    return {matrices,
            second == 0 ? first : first.with(random_influence_set(trial, second, joints))};
}

/// Holds what a Morph borrows.
struct RandomMorph {
    std::vector<Positions> targets;
    std::vector<float> weights;

    explicit RandomMorph(Trial& trial) {
        for (std::size_t left = trial.random.below(3); left > 0; --left) {
            targets.push_back(trial.positions(trial.count));
            weights.push_back(trial.random.one_in(5) ? 0 : trial.random.signed_unit());
        }
    }
    Morph morph() const { return {targets, weights}; }
};

TEST_CASE("skinning packed positions") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Skin skin = random_skin(trial, 4);
        const Positions rest = trial.interleaved(n, 12);
        float* out = trial.output<float>(3 * n).data();
        skin_positions(skin, rest, Points::packed(out, n), trial.options).value();
    });
}

TEST_CASE("skinning any vertices") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Skin skin = random_skin(trial, 1 + trial.random.below(8));
        const RandomMorph morph(trial);
        const auto attribute = [&] {
            return trial.random.one_in(2)
                       ? SkinnedAttribute{}
                       : SkinnedAttribute{trial.positions(n), point_outputs(trial, n),
                                          morph.morph()};
        };
        skin_vertices(skin, {attribute(), attribute(), attribute()}, trial.options).value();
    });
}

TEST_CASE("morphing") {
    compare_with_reference([](Trial& trial) {
        const RandomMorph morph(trial);
        const Positions rest = trial.positions(trial.count);
        apply_morph(morph.morph(), rest, point_outputs(trial, trial.count), trial.options).value();
    });
}

TEST_CASE("skinning has the same bits everywhere") {
    constexpr std::size_t n = pinned::count;
    constexpr std::size_t joint_count = 50;
    Random random(12);
    std::vector<float> floats(9 * n);
    std::vector<std::uint16_t> shorts(4 * n);
    std::vector<std::uint8_t> joints(4 * n);
    std::ranges::generate(floats, [&] { return random.signed_unit(); });
    std::ranges::generate(shorts, [&] { return static_cast<std::uint16_t>(random.bits()); });
    std::ranges::generate(joints,
                          [&] { return static_cast<std::uint8_t>(random.below(joint_count)); });
    const auto matrices = ModelMatrices::row_major_3x4(floats.data(), joint_count);
    const auto four = Influences::packed(joints.data(), floats.data(), n);
    const auto seven = four.with(Influences::packed(joints.data(), shorts.data(), n, 3));
    const auto triples = [&](std::size_t i) { return Positions::packed(&floats[3 * n * i], n); };
    const Positions targets[] = {triples(1), triples(2)};
    const float weights[] = {0.3f, -0.7f};

    on_every_backend([&](const Options& options) {
        std::vector<float> posed(12 * n);
        const auto out = [&](std::size_t i) { return Points::packed(&posed[3 * n * i], n); };
        skin_positions({matrices, four}, triples(0), out(0), options).value();
        skin_vertices(
            {matrices, seven},
            {{triples(0), out(1), {targets, weights}}, {triples(1), out(2)}, {triples(2), out(3)}},
            options)
            .value();
        pinned::Hash hash;
        for (const float value : posed) {
            hash.add_float(value);
        }
        CHECK(hash.value() == (options.arithmetic == Arithmetic::fused ? 0x0E730EB2E611CF80U
                                                                       : 0xA81AE541189A41C8U));
    });
}

} // namespace
} // namespace frusta::test
