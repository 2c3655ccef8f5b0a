// Under a lens far deeper than it is wide, batches must be as exact as the calls for one value.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cmath>

namespace frusta::test {
namespace {

/// Within a few roundings of a float, or a ten-thousandth of a unit.
bool same_place(const Vec3& batch, const Vec3& exact) {
    return std::hypot(batch.x - exact.x, batch.y - exact.y, batch.z - exact.z) <
           1e-4 + 3e-7 * std::hypot(exact.x, exact.y, exact.z);
}

/// The depth of a point ahead by 1 to 9, and so near the origin.
float depth_near_the_origin(const Camera& camera, Random& random) {
    const double ahead = random.between(1, 9);
    const bool left = camera.conventions.handedness == Handedness::left;
    const Cloud point = cloud_of({{0, 0, left ? ahead : -ahead}});
    return projected(camera.projector(), point.positions()).depth()[0];
}

Camera deep_camera(Random& random) {
    const Conventions conventions = random_conventions(random);
    const CenteredLens lens = {10, 10, random.pick({0.0, -3e5}), random.between(5e5, 1e6)};
    return {orthographic(lens, conventions).value(), Viewport::sized(300, 2), conventions};
}

TEST_CASE("a point just inside a deep orthographic lens comes back where it was") {
    on_every_backend([](const Options& options) {
        const Camera camera = {*orthographic({10, 10, 0, 1e6}, {}), Viewport::sized(800, 800), {}};
        Cloud point = cloud_of({{0, 0, -1.01}});
        float* const floats = point.floats.data();
        camera.projector(options)
            .project(point.positions(), ScreenPoints::packed(floats, 1))
            .value();
        camera.unprojector(options).unproject(point.positions(), Points::packed(floats, 1)).value();
        CHECK(point[0].z == close_to(-1.01));
    });
}

TEST_CASE("floats, doubles and images unproject as single points do, under any deep lens") {
    on_every_backend([](const Options& options) {
        Random random(40);
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            Camera camera = deep_camera(random);
            if (random.one_in(4)) { // A telescope, far away.
                const double back = camera.conventions.handedness == Handedness::left ? 1e5 : -1e5;
                camera.matrix =
                    *perspective_from_size({10, 10, 1e5, 1e5 + 20}, camera.conventions) *
                    translation({0, 0, back});
            }
            std::vector<float> depths;
            Cloud window;
            for (const double y : {0.5, 1.5}) {
                for (int column = 0; column < 300; ++column) {
                    depths.push_back(column < 8 ? depth_near_the_origin(camera, random)
                                                : depths[depths.size() - 8]);
                    window.add({column + 0.5, y, depths.back()});
                }
            }
            const std::vector<double> doubles(window.floats.begin(), window.floats.end());
            camera.matrix = camera.matrix * *rotation({1, 2, 3}, random.between(0, 6));
            const Unprojector unprojector = camera.unprojector(options);

            Cloud back[] = {window, window, window};
            const auto out = [&](std::size_t i) {
                return Points::packed(back[i].floats.data(), 600);
            };
            unprojector.unproject(back[0].positions(), out(0)).value();
            unprojector.unproject(Positions::packed_doubles(doubles.data(), 600), out(1)).value();
            unprojector.unproject_image({depths.data(), 300, 2}, out(2)).value();
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < window.size(); ++i) {
                const Vec3 exact =
                    *unprojector.unproject_point(window[i].x, window[i].y, window[i].z);
                for (const Cloud& cloud : back) {
                    wrong += same_place(cloud[i], exact) ? 0U : 1U;
                }
            }
            CHECK(wrong == 0);
        }
    });
}

TEST_CASE("distances under a deep orthographic lens are those of single depths") {
    on_every_backend([](const Options& options) {
        Random random(41);
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Camera camera = deep_camera(random);
            const LinearDepth linear =
                LinearDepth::create(camera.matrix, camera.viewport, camera.conventions, options)
                    .value();
            std::vector<float> values(300, depth_near_the_origin(camera, random));
            const double exact = linear.distance(values[0]);
            linear.distances(values, values).value();
            CHECK(values.front() == close_to(exact));
            CHECK(values.back() == close_to(exact));
        }
    });
}

} // namespace
} // namespace frusta::test
