// Skinning and morphing, against plain arithmetic in double.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/skin.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace frusta::test {
namespace {

Points points_in(Cloud& cloud) {
    return Points::packed(cloud.floats.data(), cloud.size());
}

Cloud blank(std::size_t count) {
    return {std::vector<float>(3 * count, 77)};
}

double distance(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

Vec3 unit_product(const Mat4& m, const Vec3& v) {
    const auto row = [&](std::size_t i) { return m(i, 0) * v.x + m(i, 1) * v.y + m(i, 2) * v.z; };
    const double length = std::hypot(row(0), row(1), row(2));
    return {row(0) / length, row(1) / length, row(2) / length};
}

/// Joints that turn, stretch and move a little, with packed influences.
struct TestRig {
    std::size_t per_vertex;
    std::vector<Mat4> poses;
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    std::vector<float> palette;

    TestRig(Random& random, std::size_t joint_count, std::size_t vertices, std::size_t each)
        : per_vertex(each), joints(vertices * each), weights(vertices * each) {
        while (poses.size() < joint_count) {
            const Vec3 any = {random.signed_unit(), random.signed_unit(), 1};
            poses.push_back(
                rounded_to_float(translation(any) * *rotation(any, random.signed_unit()) *
                                 scaling({-1, random.between(0.5, 2), 1})));
        }
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] = static_cast<std::uint16_t>(random.below(joint_count));
            weights[i] = static_cast<float>(random.between(0.5, 1.5) / static_cast<double>(each));
        }
    }

    /// `layout` is from 0 to 3. What lies between the matrices, and in a fourth row, is NaN.
    ModelMatrices matrices(std::size_t layout = 0, std::size_t gap = 0) {
        const bool row_major = layout % 2 == 1;
        const std::size_t rows = layout < 2 ? 4 : 3;
        const std::size_t floats = 4 * rows + gap;
        palette.assign(poses.size() * floats, NAN);
        for (std::size_t i = 0; i < 12 * poses.size(); ++i) {
            const std::size_t row = i % 3;
            const std::size_t column = i / 3 % 4;
            palette[i / 12 * floats + (row_major ? 4 * row + column : rows * column + row)] =
                static_cast<float>(poses[i / 12](row, column));
        }
        const std::array makers = {ModelMatrices::column_major_4x4, ModelMatrices::row_major_4x4,
                                   ModelMatrices::column_major_3x4, ModelMatrices::row_major_3x4};
        return makers[layout](palette.data(), poses.size(), floats * sizeof(float));
    }

    Influences influences() const {
        return Influences::packed(joints.data(), weights.data(), joints.size() / per_vertex,
                                  per_vertex);
    }

    Mat4 blended(std::size_t vertex) const {
        Mat4 sum;
        sum(3, 3) = 1;
        const auto own = std::span(weights).subspan(vertex * per_vertex, per_vertex);
        const double total = std::accumulate(own.begin(), own.end(), 0.0);
        for (std::size_t k = vertex * per_vertex; k < (vertex + 1) * per_vertex; ++k) {
            for (std::size_t i = 0; i < 12; ++i) {
                sum(i % 3, i / 3) += weights[k] / total * poses[joints[k]](i % 3, i / 3);
            }
        }
        return sum;
    }
};

std::vector<float> posed(const Skin& skin, const Positions& rest, const Options& options) {
    Cloud out = blank(rest.size());
    skin_positions(skin, rest, points_in(out), options).value();
    return out.floats;
}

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

TEST_CASE(
    "targets are added before the skin, and one that is empty or has no weight adds nothing") {
    on_every_backend([](const Options& options) {
        const Cloud rest = cloud_of({{1, 2, 3}});
        const Cloud deltas = cloud_of({{4, 0, 0}, {not_a_number, 0, 0}, {0, 8, -2}});
        const Positions targets[] = {deltas.positions().slice(0, 1), deltas.positions().slice(1, 1),
                                     Positions(), deltas.positions().slice(2, 1)};
        const float weights[] = {0.5f, 0, 1, -0.25f};
        Cloud out = blank(1);
        apply_morph({targets, weights}, rest.positions(), points_in(out), options).value();
        CHECK(out.floats == std::vector<float>{3, 0, 3.5});

        const float matrix[] = {2, 0, 0, 10, 0, 2, 0, 20, 0, 0, 2, 30};
        const std::uint8_t joint = 0;
        const std::uint8_t whole = 255;
        const Skin skin = {ModelMatrices::row_major_3x4(matrix, 1),
                           Influences::packed(&joint, &whole, 1, 1)};
        skin_vertices(skin, {{rest.positions(), points_in(out), {targets, weights}}}, options)
            .value();
        CHECK(out.floats == std::vector<float>{16, 20, 37});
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

TEST_CASE("a joint past the palette is refused wherever it is, and nothing is written") {
    on_every_backend([](const Options& options) {
        constexpr std::size_t count = 70;
        Random random(3);
        TestRig rig(random, 200, count, 4);
        const ModelMatrices matrices = rig.matrices();
        const Cloud rest = random_cloud(random, count);
        Cloud out = blank(count);
        std::size_t refused = 0;
        for (std::size_t i = 0; i < 4 * count; ++i) {
            std::vector<std::uint16_t> shorts(4 * count);
            std::vector<std::uint8_t> bytes(8 * count, 255); // The gaps hold no joints.
            for (std::size_t k = 0; k < 4 * count; ++k) {
                shorts[k] = bytes[k / 4 * 8 + k % 4] = k == i ? 200 : 199;
            }
            const auto spaced =
                Influences::of({bytes.data(), 8, Format::uint8}, {rig.weights.data(), 16}, count);
            for (const Influences& bad :
                 {Influences::packed(shorts.data(), rig.weights.data(), count),
                  rig.influences().with(spaced)}) {
                const Error error =
                    skin_positions({matrices, bad}, rest.positions(), points_in(out), options)
                        .error();
                refused += error == Error::index_out_of_range ? 1U : 0U;
            }
            const std::size_t before = i / 4;
            CHECK(skin_positions({matrices, spaced.slice(0, before)},
                                 rest.positions().slice(0, before), {}, options)
                      .has_value());
        }
        CHECK(refused == 8 * count);
        CHECK(out.floats == blank(count).floats);
    });
}

TEST_CASE("a skin or a morph that makes no sense is refused by name") {
    Random random(4);
    TestRig rig(random, 3, 4, 4);
    const ModelMatrices matrices = rig.matrices();
    const Influences good = rig.influences();
    const std::uint16_t* joints = rig.joints.data();
    const float* weights = rig.weights.data();
    const Cloud cloud = random_cloud(random, 4);
    const Positions rest = cloud.positions();
    Cloud written = blank(4);
    const Points out = points_in(written);

    const Influences one = Influences::packed(joints, weights, 4, 1);
    const std::pair<Influences, Error> cases[] = {
        {Influences::packed(joints, weights, 4, 0), Error::invalid_influence_count},
        {Influences::packed(joints, weights, 4, 9), Error::invalid_influence_count},
        {good.with(Influences::packed(joints, weights, 4, 5)), Error::invalid_influence_count},
        {one.with(one).with(one), Error::unsupported_format},
        {good.with(good.slice(0, 3)), Error::count_mismatch},
        {good.slice(0, 3), Error::count_mismatch},
        {{}, Error::count_mismatch},
        {good.with(good.slice(1, 4)), Error::slice_out_of_range},
        {Influences::packed(nullptr, weights, 4), Error::null_pointer},
        {Influences::packed(joints, nullptr, 4), Error::null_pointer},
        {Influences::interleaved(joints, weights, 4, 12), Error::stride_too_small},
        {Influences::packed(joints, weights, SIZE_MAX / 4), Error::size_overflow},
        {Influences::of({joints, 8, Format::int16}, {weights, 16}, 4), Error::unsupported_format},
        {Influences::of({joints, 8, Format::uint16}, {weights, 16, Format::uint8}, 4),
         Error::unsupported_format},
        {Influences::of({joints, 8, Format{99}}, {weights, 16}, 4), Error::unknown_enum_value}};
    for (const auto& [influences, error] : cases) {
        CHECK(skin_positions({matrices, influences}, rest, out).error() == error);
    }
    CHECK(skin_positions({matrices.slice(0, 0), good}, rest, out).error() ==
          Error::index_out_of_range);
    CHECK(skin_normals({matrices.slice(1, 3), good}, rest, out).error() ==
          Error::slice_out_of_range);
    CHECK(skin_vertices({matrices, good}, {{rest, out}, {{}, out}}).error() ==
          Error::count_mismatch);
    CHECK(skin_positions({matrices.slice(0, 0)}, {}, {}).has_value());

    const Positions targets[] = {rest, rest.slice(0, 3)};
    const float amounts[] = {NAN, 0, 0};
    const auto morphed = [&](std::size_t target_count, std::size_t first,
                             std::size_t weight_count) {
        return apply_morph({{targets, target_count}, {amounts + first, weight_count}}, rest, out)
            .error();
    };
    CHECK(morphed(1, 0, 1) == Error::non_finite_value);
    CHECK(morphed(1, 1, 2) == Error::count_mismatch);
    CHECK(morphed(2, 1, 2) == Error::count_mismatch);
    CHECK(written.floats == blank(4).floats);
}

} // namespace
} // namespace frusta::test
