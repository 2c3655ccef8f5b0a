// Skinning in every layout of vertices, influences and palette.
#include "ops/skin/rig.hpp"

namespace frusta::test {
namespace {

TEST_CASE("every count of influences, layout and size of palette gives the weighted mean") {
    on_every_backend([](const Options& options) {
        Random random(1);
        for (std::size_t round = 0; round < 32; ++round) {
            constexpr std::size_t count = 101;
            TestRig rig(random, random.pick<std::size_t>({1, 5, 64, 192, 300}), count,
                        1 + round % 8);
            const Skin skin = {rig.matrices(round / 8, random.pick<std::size_t>({0, 0, 5})),
                               rig.influences()};
            const Cloud rest = random_cloud(random, count);
            Cloud positions = blank(count);
            Cloud normals = blank(count);
            Cloud tangents = blank(count);
            skin_vertices(skin,
                          {{rest.positions(), points_in(positions)},
                           {rest.positions(), points_in(normals)},
                           {rest.positions(), points_in(tangents)}},
                          options)
                .value();
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const Mat4 matrix = rig.blended(i);
                const auto [x, y, z, w] = exact_clip(matrix, rest[i]);
                const bool right = distance(positions[i], {x, y, z}) < 1e-5 &&
                                   distance(normals[i], unit_product(transpose(*inverse(matrix)),
                                                                     rest[i])) < 2e-6 &&
                                   distance(tangents[i], unit_product(matrix, rest[i])) < 2e-6;
                wrong += right ? 0U : 1U;
            }
            CHECK(wrong == 0);

            CHECK(posed(skin, rest.positions(), options) == positions.floats);
            skin_normals(skin, rest.positions(), points_in(tangents), options).value();
            CHECK(tangents.floats == normals.floats);
        }
    });
}

TEST_CASE("a vertex has the same bits however its influences are stored") {
    struct Vertex {
        float position[3];
        std::uint8_t joints[8];
        std::uint8_t bytes[8];
        std::uint16_t shorts[8];
    };
    constexpr std::size_t count = 150;
    on_every_backend([](const Options& options) {
        Random random(2);
        for (const std::size_t each : {4U, 7U, 8U}) {
            TestRig rig(random, 256, count, each);
            const Cloud rest = random_cloud(random, count);
            std::vector<Vertex> vertices(count);
            std::vector<std::uint8_t> bytes(count * each);
            for (std::size_t i = 0; i < bytes.size(); ++i) {
                Vertex& vertex = vertices[i / each];
                std::copy_n(&rest.floats[i / each * 3], 3, vertex.position);
                vertex.joints[i % each] = static_cast<std::uint8_t>(rig.joints[i]);
                vertex.bytes[i % each] = bytes[i] = static_cast<std::uint8_t>(random.bits());
                vertex.shorts[i % each] = static_cast<std::uint16_t>(bytes[i] * 257);
                rig.weights[i] = static_cast<float>(bytes[i]) / 255;
            }
            const ModelMatrices matrices = rig.matrices(each % 4);
            const auto expected = posed({matrices, rig.influences()}, rest.positions(), options);

            const Vertex& v = vertices[0];
            const auto first_three = Influences::interleaved(v.joints, v.bytes, count, sizeof v, 3);
            const auto the_rest =
                Influences::of({&rig.joints[3], 2 * each, Format::uint16},
                               {v.shorts + 3, sizeof v, Format::unorm16}, count, each - 3);
            for (const Influences& influences :
                 {Influences::packed(rig.joints.data(), bytes.data(), count, each),
                  Influences::interleaved(v.joints, v.shorts, count, sizeof v, each),
                  first_three.with(the_rest)}) {
                const auto inside = Positions::interleaved(v.position, count, sizeof v);
                CHECK(posed({matrices, influences}, rest.positions(), options) == expected);
                CHECK(posed({matrices, influences.slice(140, 10)}, inside.slice(140, 10),
                            options) == std::vector(expected.end() - 30, expected.end()));
            }

            Cloud in_place = rest;
            skin_positions({matrices, rig.influences()}, in_place.positions(), points_in(in_place),
                           options)
                .value();
            CHECK(in_place.floats == expected);
        }
    });
}

TEST_CASE("the last joint of a large palette is found") {
    on_every_backend([](const Options& options) {
        for (const std::size_t joint_count : {1024U, 1025U, 65536U}) {
            constexpr std::size_t count = 20;
            std::vector<float> palette(16 * joint_count);
            palette[palette.size() - 4] = 8;
            const std::vector joints(4 * count, static_cast<std::uint16_t>(joint_count - 1));
            const std::vector weights(4 * count, 0.25f);
            const Skin skin = {ModelMatrices::column_major_4x4(palette.data(), joint_count),
                               Influences::packed(joints.data(), weights.data(), count)};
            CHECK(std::ranges::count(posed(skin, blank(count).positions(), options), 8.0f) ==
                  count);
        }
    });
}

TEST_CASE("positions have the same bits alone or with normals, packed, in vertices or in place") {
    on_every_backend([](const Options& options) {
        Random random(6);
        for (std::size_t round = 0; round < 40; ++round) {
            const std::size_t count = 1 + random.below(50);
            const std::size_t each = 1 + round % 5;
            TestRig rig(random, 9, count, each);
            const std::vector<std::uint8_t> bytes(rig.joints.begin(), rig.joints.end());
            const Skin skin = {
                rig.matrices(),
                round / 5 % 2 == 0
                    ? rig.influences()
                    : Influences::packed(bytes.data(), rig.weights.data(), count, each)};
            const Cloud rest = random_cloud(random, count);
            Cloud expected = blank(count);
            Cloud normals = blank(count);
            skin_vertices(
                skin,
                {{rest.positions(), points_in(expected)}, {rest.positions(), points_in(normals)}},
                options)
                .value();

            const auto spaced = [](const Cloud& cloud) {
                std::vector<float> floats(5 * cloud.size(), 77);
                for (std::size_t i = 0; i < cloud.floats.size(); ++i) {
                    floats[i / 3 * 5 + i % 3] = cloud.floats[i];
                }
                return floats;
            };
            std::vector<float> vertices = spaced(rest);
            const auto inside = Positions::interleaved(vertices.data(), count, 20);
            const auto in_place = Points::interleaved(vertices.data(), count, 20);
            CHECK(posed(skin, rest.positions(), options) == expected.floats);
            CHECK(posed(skin, inside, options) == expected.floats);
            skin_positions(skin, inside, in_place, options).value();
            CHECK(vertices == spaced(expected));
            std::ranges::copy(spaced(rest), vertices.begin());
            skin_normals(skin, inside, in_place, options).value();
            CHECK(vertices == spaced(normals));
        }
    });
}

TEST_CASE("a skin's joints may be a subset of a scene's matrices") {
    on_every_backend([](const Options& options) {
        Random random(7);
        for (const std::size_t joint_count : {5U, 300U}) {
            TestRig rig(random, joint_count, 90, 3);
            const Cloud rest = random_cloud(random, 90);
            const auto expected =
                posed({rig.matrices(), rig.influences()}, rest.positions(), options);
            std::vector<std::uint32_t> nodes(joint_count);
            std::iota(nodes.rbegin(), nodes.rend(), 0U);
            std::ranges::reverse(rig.poses);
            rig.matrices();
            // As the kernels could borrow it.
            for (std::size_t i = 0; i < rig.palette.size(); ++i) {
                rig.palette[i] = i % 4 != 3 ? rig.palette[i] : (i % 16 == 15 ? 1.0f : 0.0f);
            }
            const auto all = ModelMatrices::column_major_4x4(rig.palette.data(), joint_count);
            const Skin skin = {all.subset(nodes), rig.influences()};
            CHECK(posed(skin, rest.positions(), options) == expected);
            ++nodes[0];
            CHECK(skin_positions(skin, rest.positions(), {}).error() == Error::index_out_of_range);
        }
    });
}

} // namespace
} // namespace frusta::test
