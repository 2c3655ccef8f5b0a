// Weights that are divided, implied or 0.
#include "ops/skin/rig.hpp"

namespace frusta::test {
namespace {

TEST_CASE("weights that do not sum to 1 do not move a vertex from between its joints") {
    on_every_backend([](const Options& options) {
        const float matrices[] = {1, 0, 0, 100, 0, 1, 0, 0, 0, 0, 1, 0, //
                                  1, 0, 0, 100, 0, 1, 0, 0, 0, 0, 1, 0, //
                                  1, 0, 0, 7,   0, 1, 0, 0, 0, 0, 1, 0};
        const Cloud rest = cloud_of({{0, 1.5, 0}});
        const auto is_at = [&]<class Weight>(std::array<std::uint8_t, 2> joints, Weight first,
                                             Weight second, double x) {
            const Weight weights[] = {first, second};
            const Skin skin = {ModelMatrices::row_major_3x4(matrices, 3),
                               Influences::packed(joints.data(), weights, 1, 2)};
            return distance(Cloud{posed(skin, rest.positions(), options)}[0], {x, 1.5, 0}) < 2e-5;
        };
        CHECK(is_at({0, 1}, 0.6f, 0.38f, 100));
        CHECK(is_at({0, 1}, 60.0f, 40.0f, 100));
        CHECK(is_at({0, 1}, 3e37f, 2e37f, 100));
        CHECK(is_at({0, 1}, -0.5f, -0.25f, 100));
        CHECK(is_at({0, 1}, 1e-40f, 0.0f, 100));
        CHECK(is_at({0, 1}, std::uint8_t{127}, std::uint8_t{127}, 100));
        CHECK(is_at({0, 1}, std::uint16_t{32767}, std::uint16_t{32767}, 100));
        CHECK(is_at({0, 1}, 0.0f, 0.0f, 100));
        CHECK(is_at({2, 1}, 0.0f, 0.0f, 7));
        CHECK(is_at({2, 1}, 1.0f, -1.0f, 7));
        CHECK(is_at({255, 255}, 0.0f, 0.0f, 100));
    });
}

TEST_CASE("one vertex with other weights is found wherever it is, and the rest keep their bits") {
    on_every_backend([](const Options& options) {
        // Each x is the sum of the weights as they are used.
        const float matrix[] = {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0};
        constexpr float nearly_one = 1 - 0x1p-20f;
        for (const std::size_t each : {1U, 4U, 7U}) {
            const std::size_t count = each == 4 ? 547 : 83;
            const std::vector<std::uint8_t> joints(each * count);
            std::vector<float> weights(each * count);
            for (std::size_t i = 0; i < count; ++i) {
                weights[each * i + i % each] = nearly_one;
            }
            const Skin skin = {ModelMatrices::row_major_3x4(matrix, 1),
                               Influences::packed(joints.data(), weights.data(), count, each)};
            const Cloud rest = blank(count);
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < count; i += i < 40 || i + 40 > count ? 1 : 7) {
                float& weight = weights[each * i + i % each];
                weight = i % 2 == 0 ? 1 - 0x1.1p-20f : 1 + 0x1p-19f;
                const std::vector<float> out = posed(skin, rest.positions(), options);
                weight = nearly_one;
                const auto kept = static_cast<std::size_t>(std::ranges::count(out, nearly_one));
                wrong += out[3 * i] == 1 && kept == count - 1 ? 0U : 1U;
            }
            CHECK(wrong == 0);
        }
    });
}

TEST_CASE("an influence with no weight has no effect, whatever joint it names") {
    on_every_backend([](const Options& options) {
        Random random(5);
        for (std::size_t round = 0; round < 32; ++round) {
            constexpr std::size_t count = 75;
            const std::size_t each = round % 2 == 0 ? 4 : 2 + random.below(7);
            TestRig rig(random, random.pick<std::size_t>({3, 200, 1100}), count, each);
            const std::size_t spoilt = random.below(2);
            const auto is_unused = [&](std::size_t k) { return k % each == k / each % each; };
            for (std::size_t k = 0; k < rig.joints.size(); ++k) {
                rig.joints[k] = std::max<std::uint16_t>(rig.joints[k], 2);
                rig.weights[k] = is_unused(k) ? 0 : rig.weights[k];
            }
            const std::size_t layout = round / 2 % 4;
            const Cloud rest = random_cloud(random, count);
            const auto expected =
                posed({rig.matrices(layout), rig.influences()}, rest.positions(), options);

            rig.poses[spoilt](random.below(3), random.below(4)) = round % 3 == 0 ? HUGE_VAL : NAN;
            const std::size_t names[] = {spoilt, 65535, rig.poses.size(), spoilt};
            for (std::size_t k = 0; k < rig.joints.size(); ++k) {
                if (is_unused(k)) {
                    const std::size_t name = names[round < 24 ? round / 8 : random.below(4)];
                    rig.joints[k] = static_cast<std::uint16_t>(name);
                }
            }
            CHECK(posed({rig.matrices(layout), rig.influences()}, rest.positions(), options) ==
                  expected);
        }

        const float matrices[24] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, NAN};
        const std::uint8_t joints[] = {255, 0, 1, 255, 0, 1, 0, 0};
        const std::uint8_t weights[] = {0, 255, 0, 0, 254, 1, 0, 0};
        const Cloud out = {posed(
            {ModelMatrices::row_major_3x4(matrices, 2), Influences::packed(joints, weights, 2)},
            blank(2).positions(), options)};
        CHECK(distance(out[0], {82, 77, 77}) == 0);
        CHECK(std::isnan(out[1].x)); // This one does use the joint.
    });
}

TEST_CASE("weights of any scale give the same mean, each vertex once, even in place") {
    on_every_backend([](const Options& options) {
        Random random(8);
        for (const std::size_t each : {1U, 2U, 3U, 4U, 6U}) {
            constexpr std::size_t count = 300;
            TestRig rig(random, 7, count, each);
            for (std::size_t i = 0; i < count; i += 1 + random.below(90)) {
                const float scale = random.pick({1e-30f, 0x1p-8f, 100.0f, 256.0f, 1e30f, -1.0f});
                for (float& weight : std::span(rig.weights).subspan(i * each, each)) {
                    weight *= scale;
                }
            }
            const Skin skin = {rig.matrices(), rig.influences()};
            const Cloud rest = random_cloud(random, count);
            Cloud alone = rest;
            Cloud positions = rest;
            Cloud tangents = rest;
            skin_positions(skin, alone.positions(), points_in(alone), options).value();
            skin_vertices(skin,
                          {.positions = {positions.positions(), points_in(positions)},
                           .tangents = {tangents.positions(), points_in(tangents)}},
                          options)
                .value();
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const Mat4 matrix = rig.blended(i);
                const auto [x, y, z, w] = exact_clip(matrix, rest[i]);
                const bool right = distance(positions[i], {x, y, z}) < 1e-5 &&
                                   distance(tangents[i], unit_product(matrix, rest[i])) < 2e-6;
                wrong += right ? 0U : 1U;
            }
            CHECK(wrong == 0);
            CHECK(alone.floats == positions.floats);
        }
    });
}

TEST_CASE("an implied weight has the bits of a stored one that is 1 minus the others' sum") {
    on_every_backend([](const Options& options) {
        Random random(9);
        for (std::size_t round = 0; round < 16; ++round) {
            constexpr std::size_t count = 85;
            const std::size_t each = 1 + round % 8;
            TestRig rig(random, round < 8 ? 20 : 300, count, each);
            std::vector<float> floats;
            std::vector<std::uint8_t> bytes;
            float sum = 0;
            for (std::size_t k = 0; k < count * each; ++k) {
                if (k % each == each - 1) {
                    rig.weights[k] = 1 - std::exchange(sum, 0.0f);
                } else {
                    bytes.push_back(static_cast<std::uint8_t>(random.below(256 / each)));
                    floats.push_back(static_cast<float>(bytes.back()) / 255);
                    sum += rig.weights[k] = floats.back();
                }
            }
            const ModelMatrices matrices = rig.matrices();
            const Cloud rest = random_cloud(random, count);
            const auto expected = posed({matrices, rig.influences()}, rest.positions(), options);
            const std::uint16_t* joints = rig.joints.data();
            const auto some = [&](std::size_t first, std::size_t size, LastWeight last) {
                return Influences::of({joints + first, 2 * each, Format::uint16},
                                      {&rig.weights[first], 4 * each}, count, size, last);
            };
            const Influences second = some(each / 2, each - each / 2, LastWeight::implied);
            for (const Influences& implied :
                 {Influences::packed(joints, floats.data(), count, each, LastWeight::implied),
                  Influences::packed(joints, bytes.data(), count, each, LastWeight::implied),
                  each == 1 ? second : some(0, each / 2, LastWeight::stored).with(second)}) {
                CHECK(posed({matrices, implied}, rest.positions(), options) == expected);
                CHECK(posed({matrices, implied.slice(80, 5)}, rest.positions().slice(80, 5),
                            options) == std::vector(expected.end() - 15, expected.end()));
            }
        }
    });
}

TEST_CASE("the joint of an implied weight need not exist if only rounding is left for it") {
    on_every_backend([](const Options& options) {
        const float matrices[24] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, NAN};
        const std::uint8_t joints[] = {0, 0, 255, 0, 0, 1};
        float weights[] = {0.5f, 0.4999999f, 0.5f, 0.5000001f};
        const Skin skin = {ModelMatrices::row_major_3x4(matrices, 2),
                           Influences::packed(joints, weights, 2, 3, LastWeight::implied)};
        const Cloud rest = blank(2);
        const Cloud out = {posed(skin, rest.positions(), options)};
        CHECK(distance(out[0], {82, 77, 77}) < 3e-5);
        CHECK(distance(out[1], {82, 77, 77}) < 3e-5);
        weights[1] = 0.499f;
        CHECK(skin_positions(skin, rest.positions(), {}, options).error() ==
              Error::index_out_of_range);
    });
}

} // namespace
} // namespace frusta::test
