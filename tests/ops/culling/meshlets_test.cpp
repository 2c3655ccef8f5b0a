// Culling meshlets. tests/oracles/meshoptimizer does it with real ones.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/meshlets.hpp>

#include <cmath>

namespace frusta::test {
namespace {

struct Cluster {
    float center[3];
    float radius;
    float cone_axis[3];
    float cone_cutoff;
};

TEST_CASE("a meshlet is culled if it is out of view or faces away, under any conventions") {
    on_every_backend([](const Options& options) {
        Random random(63);
        const Cluster clusters[] = {{{0, 0, 10}, 1, {0, 0, -1}, 0.5f},  // Faces the eye.
                                    {{0, 0, 10}, 1, {0, 0, 1}, 0.5f},   // Faces away.
                                    {{0, 0, 10}, 1, {0, 0, 1}, 0.95f},  // Its rim faces a near eye.
                                    {{0, 0, 10}, 0, {0, 0, 1}, 1},      // Has no cone.
                                    {{50, 0, 10}, 1, {0, 0, -1}, 0.5f}, // Out of view.
                                    {{0, 0, 10}, 1, {0, std::nanf(""), 1}, 0.5f}};
        const Meshlets meshlets = Meshlets::from_meshopt(clusters, 6);
        for (std::size_t round = 0; round < 16; ++round) {
            const Conventions conventions = random_conventions(random);
            const bool parallel = round % 2 == 0;
            const Mat4 lens = parallel ? orthographic({10, 10, 1, 100}, conventions).value()
                                       : perspective({1, 1, 1, 100}, conventions).value();
            const Camera camera = {lens *
                                       look_along({}, {0, 0, 1}, {0, 1, 0}, conventions).value() *
                                       scaling({random.pick({1.0, -2.0}), 1, 1}),
                                   Viewport::sized(100, 100), conventions};
            const Projector projector = camera.projector(options);
            using Kept = std::vector<std::uint32_t>;
            const Kept expected = parallel ? Kept{0, 3, 5} : Kept{0, 2, 3, 5};
            Kept kept(count_kept_meshlets(projector, meshlets).value());
            cull_meshlets(projector, meshlets, kept).value();
            CHECK(kept == expected);
        }
    });
}

TEST_CASE("a meshlet of a small model faces the eye, and not a direction of view") {
    on_every_backend([](const Options& options) {
        const double scale = 0.2 / 65535;
        const Mat4 model = translation({0.75, 0, 1}) * scaling({scale, scale, scale});
        const Cluster clusters[] = {{{0, 0, 0}, 1000, {-0.96f, 0, 0.28f}, 0.1f},
                                    {{0, 0, 0}, 1000, {0.96f, 0, -0.28f}, 0.1f}};
        std::uint32_t kept[2] = {9, 9};
        CHECK(cull_meshlets(*simple_camera().projector(options).with_model(model),
                            Meshlets::from_meshopt(clusters, 2), kept)
                  .value() == 1);
        CHECK(kept[0] == 0);
    });
}

TEST_CASE("meshlets whose parts differ in count, or are missing, are refused") {
    const Projector projector = simple_camera().projector();
    const Cluster clusters[2] = {};
    Meshlets meshlets = Meshlets::from_meshopt(clusters, 2);
    meshlets.cone_cutoffs = meshlets.cone_cutoffs.slice(0, 1);
    CHECK(count_kept_meshlets(projector, meshlets).error() == Error::count_mismatch);
    CHECK(count_kept_meshlets(projector, Meshlets::from_meshopt<Cluster>(nullptr, 2)).error() ==
          Error::null_pointer);
    CHECK(count_kept_meshlets(projector, Meshlets::from_meshopt<Cluster>(nullptr, 0)).value() == 0);
}

} // namespace
} // namespace frusta::test
