// The normals and tangents of a skin.
#include "ops/skin/rig.hpp"

namespace frusta::test {
namespace {

TEST_CASE("normals move as plain directions on request") {
    on_every_backend([](const Options& options) {
        const float stretch[] = {4, 0, 0, 9, 0, 3, 0, 9, 0, 0, 1, 9};
        const std::uint16_t joint = 0;
        const Skin skin = {ModelMatrices::row_major_3x4(stretch, 1),
                           Influences::packed(&joint, nullptr, 1, 1, LastWeight::implied)};
        const Cloud rest = cloud_of({{1, 1, 0}});
        Cloud out = blank(1);
        SkinnedVertices vertices = {.normals = {rest.positions(), points_in(out)}};
        skin_vertices(skin, vertices, options).value();
        CHECK(distance(out[0], {0.6, 0.8, 0}) < 2e-7);
        vertices.normals_as_directions = true;
        skin_vertices(skin, vertices, options).value();
        CHECK(distance(out[0], {0.8, 0.6, 0}) < 2e-7);
    });
}

TEST_CASE("a tangent of four parts keeps its bitangent") {
    on_every_backend([](const Options& options) {
        const float matrices[] = {1,  0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                                  -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
        constexpr std::size_t count = 70;
        Cloud normals;
        std::vector<float> tangents;
        std::vector<std::uint8_t> joints;
        const auto rest_w = [](std::size_t i) { return i % 2 == 0 ? 1.0f : -1.0f; };
        for (std::size_t i = 0; i < count; ++i) {
            normals.floats.insert(normals.floats.end(), {0, 0, 1});
            tangents.insert(tangents.end(), {1, 0, 0, rest_w(i)});
            joints.push_back(i % 3 == 0 ? 1 : 0);
        }
        const std::vector<float> weights(count, 1);
        const Skin skin = {ModelMatrices::row_major_3x4(matrices, 2),
                           Influences::packed(joints.data(), weights.data(), count, 1)};
        const Strided<float> w(&tangents[3], count, 16);
        skin_vertices(skin,
                      {.normals = {normals.positions(), points_in(normals)},
                       .tangents = {Positions::interleaved(tangents.data(), count, 16),
                                    Points::interleaved(tangents.data(), count, 16)},
                       .tangent_signs = {w, w}},
                      options)
            .value();
        std::vector<float> factors(count);
        skin_vertices(skin, {.tangent_signs = {.out = factors}}, options).value();

        std::size_t wrong = 0;
        for (std::size_t i = 0; i < count; ++i) {
            // The bitangent lay along y, which a mirror in x leaves alone.
            const double bitangent_y = normals[i].z * tangents[4 * i] * tangents[4 * i + 3];
            wrong +=
                bitangent_y == rest_w(i) && factors[i] == (i % 3 == 0 ? -1.0f : 1.0f) ? 0U : 1U;
        }
        CHECK(wrong == 0);
        CHECK(skin_vertices(skin, {.tangent_signs = {w.slice(0, 1), w}}, options).error() ==
              Error::count_mismatch);
    });
}

TEST_CASE("a joint that flattens leaves the flat side's normal, and a zero one leaves none") {
    on_every_backend([](const Options& options) {
        const float matrices[24] = {1, 0, 0, 0, 0, 1};
        const std::uint16_t joints[] = {0, 1};
        const float weights[] = {1, 1};
        Cloud normals = cloud_of({{0.6, 0, 0.8}, {0.6, 0, 0.8}});
        const Skin skin = {ModelMatrices::row_major_3x4(matrices, 2),
                           Influences::packed(joints, weights, 2, 1)};
        skin_normals(skin, normals.positions(), points_in(normals), options).value();
        CHECK(distance(normals[0], {0, 0, 1}) < 2e-7);
        CHECK(distance(normals[1], {0, 0, 0}) == 0);
    });
}

TEST_CASE("the zeros of a mirrored normal have one sign on every backend") {
    on_every_backend([](const Options& options) {
        const float mirror[] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
        const std::uint16_t joint = 0;
        const float weight = 1;
        Cloud normal = cloud_of({{1, 0, 0}});
        const Skin skin = {ModelMatrices::row_major_3x4(mirror, 1),
                           Influences::packed(&joint, &weight, 1, 1)};
        skin_normals(skin, normal.positions(), points_in(normal), options).value();
        CHECK(normal.floats == std::vector<float>{-1, 0, 0});
        CHECK(std::signbit(normal.floats[1]));
    });
}

} // namespace
} // namespace frusta::test
