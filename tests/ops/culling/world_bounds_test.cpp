// The world boxes, world spheres and nearest w of objects.
#include "ops/culling/scene.hpp"
#include "support/backends.hpp"

#include <frusta/level_of_detail.hpp>
#include <frusta/world_bounds.hpp>

#include <algorithm>

namespace frusta::test {
namespace {

std::vector<float> boxes_around(const ObjectScene& scene, const Options& options) {
    std::vector<float> floats(6 * scene.size());
    world_boxes(scene.objects(), WorldBoxes::interleaved(floats.data(), scene.size()), options)
        .value();
    return floats;
}

std::vector<float> spheres_around(const ObjectScene& scene, const Options& options) {
    std::vector<float> floats(4 * scene.size());
    world_spheres(scene.objects(), WorldSpheres::interleaved(floats.data(), scene.size()), options)
        .value();
    return floats;
}

TEST_CASE("world boxes hold their objects, and little more") {
    on_every_backend([](const Options& options) {
        Random random(51);
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            const double away = random.pick({0.0, 1e4, 1e7});
            const ObjectScene scene = random_objects(random, 100, {away, away, -away});
            const std::vector<float> ends = boxes_around(scene, options);
            long double least_room = std::numeric_limits<long double>::max();
            long double most_room = 0;
            for (std::size_t i = 0; i < ends.size(); ++i) {
                const double sign = i % 6 < 3 ? -1 : 1;
                const Vec3 outward[] = {{sign, 0, 0}, {0, sign, 0}, {0, 0, sign}};
                const long double room =
                    sign * (ends[i] - scene.farthest(i / 6, outward[i % 3])[i % 3]);
                least_room = std::min(least_room, room);
                most_room = std::max(most_room, room);
            }
            CHECK(least_room >= 0);
            CHECK(most_room < 1.5e-6 * (away + 1000));
        }
    });
}

TEST_CASE("world spheres hold their objects, and shear loosens them by less than 30%") {
    on_every_backend([](const Options& options) {
        Random random(52);
        std::size_t escaped = 0;
        std::size_t loose = 0;
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const double away = random.pick({0.0, 1e4, 1e7});
            const ObjectScene scene = random_objects(random, 30, {away, 0, 0});
            const std::vector<float> spheres = spheres_around(scene, options);
            for (std::size_t i = 0; i < scene.size(); ++i) {
                const float* sphere = &spheres[4 * i];
                long double reach = 0;
                for (std::size_t sample = 0; sample < 40; ++sample) {
                    const ExactPoint p = scene.farthest(i, any_direction(random));
                    reach = std::max(
                        reach, std::hypot(p[0] - sphere[0], p[1] - sphere[1], p[2] - sphere[2]));
                }
                escaped += reach > sphere[3] ? 1U : 0U;
                loose += sphere[3] > 1.3 * reach + 2e-6 * (away + 2000) ? 1U : 0U;
            }
        }
        CHECK(escaped == 0);
        CHECK(loose == 0);
    });
}

TEST_CASE("without shear a world sphere is the smallest, and a NaN gives the whole of space") {
    on_every_backend([](const Options& options) {
        constexpr auto endless = std::numeric_limits<float>::infinity();
        ObjectScene scene;
        scene.add({{-1, -2, -1}, {1, 2, 1}}, 2,
                  translation({5, 0, 0}) * *rotation({1, 2, 3}, 1) * scaling({2, -1.5, 6}));
        scene.add({}, 1, scaling({1, not_a_number, 1}));
        CHECK(spheres_around(scene, options)[3] == close_to(7, 1e-5));
        for (const bool round : {false, true}) {
            scene.round = round;
            const std::vector<float> ends = boxes_around(scene, options);
            CHECK(
                std::ranges::equal(std::span(ends).last(6), std::array{-endless, -endless, -endless,
                                                                       endless, endless, endless}));
            CHECK(spheres_around(scene, options)[4] == 0);
            CHECK(spheres_around(scene, options)[7] == endless);
        }
        CHECK(spheres_around(scene, options)[3] == close_to(12, 1e-5));
    });
}

TEST_CASE("a last row that is nearly affine is taken into the box") {
    Mat4 model = translation({1000, 0, 0});
    model(3, 3) = 0.999;
    ObjectScene scene;
    scene.add({}, 0, model);
    const std::vector<float> ends = boxes_around(scene, {});
    CHECK(ends[3] > 1000 / 0.999);
    CHECK(ends[3] < 1003);
}

TEST_CASE("world bounds refuse outputs of another count") {
    Random random(53);
    const ObjectScene scene = random_objects(random, 4);
    std::vector<float> out(3, 77);
    CHECK(world_boxes(scene.objects(), {.max = {.z = out}}).error() == Error::count_mismatch);
    CHECK(world_spheres(scene.objects(), {.radii = out}).error() == Error::count_mismatch);
    CHECK(out[0] == 77);
}

TEST_CASE(
    "an object's nearest w is that of its own nearest point, and its size that of its sphere") {
    on_every_backend([](const Options& options) {
        Random random(54);
        for (std::size_t round = 0; round < repetitions(16); ++round) {
            const ObjectScene scene = random_objects(random, 300);
            const Camera camera = random_camera(random);
            const Projector projector = camera.projector(options);
            const Mat4& m = camera.matrix;
            std::vector<float> got(scene.size());
            nearest_w(projector, scene.objects(), got).value();
            long double worst = 0;
            for (std::size_t i = 0; i < scene.size(); ++i) {
                const ExactPoint p = scene.farthest(i, {-m(3, 0), -m(3, 1), -m(3, 2)});
                worst = std::max(worst, std::abs(m(3, 0) * p[0] + m(3, 1) * p[1] + m(3, 2) * p[2] +
                                                 m(3, 3) - got[i]));
            }
            CHECK(worst < 1e-4);

            const std::vector<float> spheres = spheres_around(scene, options);
            std::vector<float> expected(scene.size());
            screen_sizes(projector, Spheres::interleaved(spheres.data(), scene.size()), expected)
                .value();
            screen_sizes(projector, scene.objects(), got).value();
            // That sphere has a margin, which a size has not.
            CHECK(std::ranges::equal(got, expected, [](float size, float with_margin) {
                return size <= with_margin &&
                       (size > 1e3f || with_margin - size < 1 + 0.01f * size);
            }));
        }
    });
}

} // namespace
} // namespace frusta::test
