// Normals and tangents under matrices that flatten or mirror.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cmath>

namespace frusta::test {
namespace {

bool is_near(const float* xyz, const Vec3& expected) {
    return std::hypot(xyz[0] - expected.x, xyz[1] - expected.y, xyz[2] - expected.z) < 1e-6;
}

TEST_CASE("a flattened model has the normal of its plane, and a line or a point has none") {
    on_every_backend([](const Options& options) {
        const auto gives = [&](const Mat4& model, const Vec3& expected,
                               Normalize normalize = Normalize::yes) {
            float normal[] = {0.6f, 0, 0.8f};
            transform_normals(model, Positions::packed(normal, 1), Points::packed(normal, 1),
                              normalize, options)
                .value();
            return is_near(normal, expected);
        };
        CHECK(gives(scaling({1, 1, 0}), {0, 0, 1}));
        CHECK(gives(scaling({2, 1, 0}), {0, 0, 1.6}, Normalize::no));
        CHECK(gives(scaling({1e200, 1e200, 0}), {0, 0, 1}));
        CHECK(gives(scaling({0, 1e-200, 1e-200}), {1, 0, 0}));
        CHECK(gives(scaling({1, 0, 1}), {})); // It was at right angles to the plane's.
        CHECK(gives(scaling({0, 0, 0}), {}));

        const Mat4 turn = *rotation({1, 2, 3}, 1);
        const Mat4 slight = *rotation({3, 1, 2}, 0.2);
        CHECK(gives(turn * scaling({1, 1, 0}) * slight, {turn(0, 2), turn(1, 2), turn(2, 2)}));
        CHECK(gives(turn * scaling({1, 0, 0}) * slight, {}));
    });
}

TEST_CASE("rounding does not make a mirror of a matrix or a joint that flattens") {
    on_every_backend([](const Options& options) {
        Random random(7);
        const auto any_turn = [&] {
            return *rotation({random.signed_unit(), random.signed_unit(), 1}, random.between(0, 6));
        };
        std::size_t wrong = 0;
        for (std::size_t round = 0; round < 120; ++round) {
            const Vec3 scales[] = {{2, 1, 0}, {2, 1, -1e-3}, {3e-3, 1, -3e-3}};
            const Vec3 scale = scales[round % 3];
            const Mat4 first = any_turn();
            const Mat4 last = any_turn();
            const Mat4 model = rounded_to_float(last * scaling(scale) * first);
            const std::vector<float> floats(model.data(), model.data() + 16);
            const std::uint8_t joint = 0;
            const float weight = 1;
            const Skin skin = {ModelMatrices::column_major_4x4(floats.data(), 1),
                               Influences::packed(&joint, &weight, 1, 1)};
            const Cloud normal = cloud_of({{first(2, 0), first(2, 1), first(2, 2)}});
            const Positions rest = normal.positions();
            float out[2][4];
            transform_normals(model, rest, Points::packed(out[0], 1), Normalize::yes, options)
                .value();
            transform_tangents(model, rest, {}, {.out = {&out[0][3], 1}}, options).value();
            skin_vertices(skin,
                          {.normals = {rest, Points::packed(out[1], 1)},
                           .tangent_signs = {.out = {&out[1][3], 1}}},
                          options)
                .value();
            const double sign = scale.z < 0 ? -1 : 1;
            for (const auto& [x, y, z, w] : out) {
                const double along = x * last(0, 2) + y * last(1, 2) + z * last(2, 2);
                wrong += along * sign > 0.999 && w == sign ? 0U : 1U;
            }
        }
        CHECK(wrong == 0);
    });
}

TEST_CASE("a matrix that mirrors negates a tangent's w") {
    const auto w_after = [](const Mat4& model, const Vec3& expected) {
        float tangent[] = {2, 0, 0, -1};
        const Strided<float> w(tangent + 3, 1, 16);
        transform_tangents(model, Positions::packed(tangent, 1), Points::packed(tangent, 1), {w, w})
            .value();
        CHECK(is_near(tangent, expected));
        return tangent[3];
    };
    CHECK(w_after(translation({1, 2, 3}) * scaling({-3, 1, 1}), {-1, 0, 0}) == 1);
    CHECK(w_after(scaling({1e-200, -1e-200, 1e-200}), {1, 0, 0}) == 1);
    CHECK(w_after(scaling({-1, -1, 1}), {-1, 0, 0}) == -1);
    CHECK(w_after(scaling({1, 1, 0}), {1, 0, 0}) == -1);

    float out[] = {7, 7, 7, 7, 7};
    const Positions one = Positions::packed(out, 1);
    CHECK(transform_tangents(Mat4::identity(), one, Points::packed(out, 1), {{}, {out + 3, 2}})
              .error() == Error::count_mismatch);
    CHECK(transform_tangents(Mat4{}, one, Points::packed(out, 1), {{}, {out + 3, 1}}).error() ==
          Error::matrix_not_affine);
    CHECK((out[0] == 7 && out[3] == 7));
}

} // namespace
} // namespace frusta::test
