// Morph targets.
#include "ops/skin/rig.hpp"

namespace frusta::test {
namespace {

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

} // namespace
} // namespace frusta::test
