// Sizes on screen, culling by size, and nearest w.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <frusta/level_of_detail.hpp>
#include <frusta/object_culling.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

constexpr float endless_size = std::numeric_limits<float>::infinity();

float size_of(const Projector& projector, const std::array<float, 4>& sphere) {
    float pixels[1] = {};
    screen_sizes(projector, Spheres::interleaved(sphere.data(), 1), pixels).value();
    return pixels[0];
}

TEST_CASE("a sphere keeps its size while the camera turns, far from the origin too") {
    on_every_backend([](const Options& options) {
        Random random(61);
        for (const float away : {0.0f, 1e6f}) {
            for (const double degrees : {0, 30, 50, 180}) {
                const Conventions conventions = random_conventions(random);
                const Vec3 look = {std::sin(radians(degrees)), 0, -std::cos(radians(degrees))};
                const Camera camera = {
                    perspective({radians(90), 2, 0.1, infinity}, conventions).value() *
                        look_along({away, 0, away + 0.01}, look, {0, 1, 0}, conventions).value(),
                    Viewport::sized(200, 100), conventions};
                CHECK(size_of(camera.projector(options), {away, 0, away - 5, 3}) ==
                      close_to(100 * std::tan(std::asin(3 / 5.01))));
            }
        }
    });
}

TEST_CASE("a size is the width of the picture of a sphere straight ahead") {
    on_every_backend([](const Options& options) {
        Camera camera = simple_camera();
        camera.matrix(0, 2) = 0.3; // Off centre.
        const Projector projector = camera.projector(options);
        // Where lines from the eye touch a sphere of radius 3 at a distance of 5.
        const ScreenStore rim =
            projected(projector, cloud_of({{-2.4, 0, 3.2}, {2.4, 0, 3.2}}).positions());
        const float width = rim.x()[1] - rim.x()[0];
        CHECK(size_of(projector, {0, 0, 5, 3}) == close_to(width));
        CHECK(size_of(projector, {0, 0, 5, -3}) == close_to(width));
        CHECK(size_of(projector.with_model(scaling({10, 10, 10})).value(), {0, 0, 0.5, 0.3f}) ==
              close_to(width));

        const float box[] = {-1, -2, 3, 1, 2, 7};
        float pixels[1] = {};
        screen_sizes(projector, Boxes::interleaved(box, 1), pixels).value();
        CHECK(pixels[0] == close_to(width));
    });
}

TEST_CASE("under a parallel lens, size does not depend on distance") {
    on_every_backend([](const Options& options) {
        Camera camera = {orthographic({10, 10, 0, 100}, {}).value(), Viewport::sized(100, 100), {}};
        for (const double rounding : {0.0, 5e-8}) {
            camera.matrix(3, 0) = rounding;
            CHECK(size_of(camera.projector(options), {0, 0, 0, 2}) == close_to(40));
            CHECK(size_of(camera.projector(options), {3, 0, -90, 2}) == close_to(40));
        }
    });
}

/// At the origin, 90 degrees, 1000 by 1000.
Projector thousand_pixels(const Options& options, const Mat4& model = Mat4::identity()) {
    Camera camera = simple_camera(Conventions::direct3d(), 1e6);
    camera.viewport = Viewport::sized(1000, 1000);
    return camera.projector(options).with_model(model).value();
}

template <class Bounds>
float size_of_one(const Projector& projector, const Bounds& bounds) {
    float pixels[1] = {};
    screen_sizes(projector, bounds, pixels).value();
    CHECK(count_kept_by_size(projector, bounds, pixels[0]).value() == 1);
    CHECK(count_kept_by_size(projector, bounds, 1.001 * pixels[0]).value() == 0);
    return pixels[0];
}

TEST_CASE("a small model does not pass for a parallel lens") {
    on_every_backend([](const Options& options) {
        for (const float unit : {1.0f, 1e-3f, 1e9f}) {
            const double scale = 0.2 / 65535 / unit;
            const Projector projector =
                thousand_pixels(options, translation({0.4, 0, 1}) * scaling({scale, scale, scale}));
            CHECK(size_of(projector, {-131070 * unit, 0, -262140 * unit, 1000 * unit}) ==
                  close_to(15.2608, 1e-4));
        }
    });
}

TEST_CASE("neither does a thin slice of a view, nor a long lens") {
    const Conventions conventions = Conventions::direct3d();
    for (const double fov : {radians(90), radians(0.1)}) {
        const Camera camera = {perspective({fov, 1, 1000, 1010}, conventions).value(),
                               Viewport::sized(100, 100), conventions};
        CHECK(size_of(camera.projector(), {0, 0, 500, 1}) ==
              close_to(2 * size_of(camera.projector(), {0, 0, 1000, 1}), 1e-5));
    }
}

TEST_CASE("under an uneven model, a bound has the size of the sphere around it in the world") {
    on_every_backend([](const Options& options) {
        const Mat4 model = translation({80, 0, 100}) * scaling({1, 1, 10});
        const Projector projector = thousand_pixels(options, model);
        const double per_radius = 1000 / std::hypot(80, 100);
        const float sphere[] = {0, 0, 0, 0.1f};
        const float box[] = {-0.3f, -0.4f, -0.12f, 0.3f, 0.4f, 0.12f};
        const float unmoved[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
        const Spheres spheres = Spheres::interleaved(sphere, 1);
        CHECK(size_of_one(projector, spheres) == close_to(per_radius, 1e-4));
        CHECK(size_of_one(projector, Boxes::interleaved(box, 1)) ==
              close_to(1.3 * per_radius, 1e-4));
        CHECK(size_of_one(projector, Objects(spheres, ModelMatrices::row_major_3x4(unmoved, 1))) ==
              close_to(per_radius, 1e-4));

        const Camera parallel = {
            orthographic({10, 10, -9, 9}, {}).value(), Viewport::sized(100, 100), {}};
        CHECK(size_of_one(*parallel.projector(options).with_model(scaling({1, 1, 10})), spheres) ==
              close_to(20));
    });
}

TEST_CASE("a model that flattens has sizes, as an object under the same matrix has") {
    on_every_backend([](const Options& options) {
        const float sphere[] = {3, 0, 7, 1};
        const Spheres spheres = Spheres::interleaved(sphere, 1);
        const auto size_under = [&](const Vec3& scale) {
            return size_of_one(thousand_pixels(options, translation({57, 0, 80}) * scaling(scale)),
                               spheres);
        };
        CHECK(size_under({1, 1, 0}) == close_to(10, 1e-4));
        CHECK(size_under({1, 0, 0}) == close_to(10, 1e-4));
        CHECK(size_of(thousand_pixels(options, translation({0, 0, 80}) * scaling({0, 0, 0})),
                      {3, 0, 7, 1}) < 1e-6);

        const Camera parallel = {
            orthographic({10, 10, -9, 9}, {}).value(), Viewport::sized(100, 100), {}};
        CHECK(size_of_one(*parallel.projector(options).with_model(scaling({1, 1, 0})), spheres) ==
              close_to(20));
    });
}

TEST_CASE("an object's size has no margin in it, far from the origin") {
    on_every_backend([](const Options& options) {
        const float sphere[] = {0, 0, 0, 0.02f};
        const float model[] = {1, 0, 0, 10000, 0, 1, 0, 0, 0, 0, 1, 10002};
        const Objects object(Spheres::interleaved(sphere, 1),
                             ModelMatrices::row_major_3x4(model, 1));
        CHECK(size_of_one(thousand_pixels(options, translation({-10000, 0, -10000})), object) ==
              close_to(10, 1e-4));
    });
}

TEST_CASE("bounds in doubles keep their size and distance in map coordinates") {
    on_every_backend([](const Options& options) {
        const Vec3 eye = {431250.3, 212.4, 5411730.7};
        const Projector projector = thousand_pixels(options, translation({-eye.x, -eye.y, -eye.z}));
        const auto at = [&](double x, double z) { return std::array{eye.x + x, eye.y, eye.z + z}; };
        const std::array center = at(0, 2);
        const std::array low = at(-0.012, 2 - 0.016);
        const std::array high = at(0.012, 2 + 0.016);
        const float radius[] = {0.02f};
        const Spheres sphere = {Positions::packed_doubles(center.data(), 1), radius};
        const Boxes box = {Positions::packed_doubles(low.data(), 1),
                           Positions::packed_doubles(high.data(), 1)};
        CHECK(size_of_one(projector, sphere) == close_to(10, 1e-4));
        CHECK(size_of_one(projector, box) == close_to(10, 1e-4));
        float w[1] = {};
        nearest_w(projector, box, w).value();
        CHECK(w[0] == close_to(1.984));
    });
}

TEST_CASE("a sphere that holds the eye or a NaN has an infinite size") {
    on_every_backend([](const Options& options) {
        const Projector projector = simple_camera().projector(options);
        CHECK(size_of(projector, {0, 0, 2, 3}) == endless_size);
        CHECK(size_of(projector, {0, 0, 2, 2}) == endless_size);
        CHECK(size_of(projector, {std::nanf(""), 0, 9, 1}) == endless_size);
        CHECK(size_of(projector, {0, endless_size, 9, 1}) == endless_size);
        CHECK(size_of(projector, {0, 0, 9, 0}) == 0);
    });
}

/// `in_view` is what culling alone keeps.
template <class Bounds>
void check_culling_by_size(const Projector& projector, const Bounds& bounds,
                           std::span<const std::uint32_t> in_view) {
    std::vector<float> pixels(bounds.size());
    screen_sizes(projector, bounds, pixels).value();
    REQUIRE(in_view.size() > 10);
    const double exactly = pixels[*std::ranges::max_element(
        in_view, {}, [&](auto i) { return std::min(pixels[i], 40.0f); })];
    for (const double least : {0.0, 20.0, exactly, exactly + 1e-9}) {
        std::vector<std::uint32_t> expected;
        std::ranges::copy_if(in_view, std::back_inserter(expected),
                             [&](auto i) { return pixels[i] >= least; });
        std::vector<std::uint32_t> kept(count_kept_by_size(projector, bounds, least).value());
        cull_by_size(projector, bounds, least, kept).value();
        CHECK(kept == expected);
    }
}

TEST_CASE("culling by size keeps what is in view and large enough") {
    on_every_backend([](const Options& options) {
        Random random(62);
        const Cloud low = random_cloud(random, 600);
        Cloud high = low;
        std::vector<float> radii(low.size());
        std::vector<float> matrices;
        for (std::size_t i = 0; i < low.size(); ++i) {
            radii[i] = 0.2f + 0.2f * random.signed_unit();
            high.floats[3 * i] += radii[i];
            matrices.insert(matrices.end(), {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, radii[i]});
        }
        const Boxes boxes = {low.positions(), high.positions()};
        const Spheres spheres = {low.positions(), radii};
        const Objects objects = {spheres,
                                 ModelMatrices::row_major_3x4(matrices.data(), low.size())};
        const Projector projector = simple_camera().projector(options);
        const ConvexVolume view = ConvexVolume::of(Frustum::of(projector).value()).value();
        std::vector<std::uint32_t> room(low.size());
        check_culling_by_size(projector, boxes, {room.data(), view.cull(boxes, room).value()});
        check_culling_by_size(projector, spheres, {room.data(), view.cull(spheres, room).value()});
        check_culling_by_size(projector, objects,
                              {room.data(), cull_objects(view, objects, room).value()});
    });
}

TEST_CASE("nearest w is the distance along the view, and never NaN") {
    on_every_backend([](const Options& options) {
        const Camera camera = {
            simple_camera().matrix *
                look_along({}, {0.6, 0, -0.8}, {0, 1, 0}, Conventions::direct3d()).value(),
            Viewport::sized(9, 9), Conventions::direct3d()};
        const float floats[][6] = {
            {5, 0, -10, 6, 1, -5}, {-5, 0, 0, -1, 1, 5}, {0, 0, 0, std::nanf(""), 0, 0}};
        float w[3] = {};
        nearest_w(camera.projector(options), Boxes::interleaved(floats[0], 3), w).value();
        CHECK(w[0] == close_to(7));
        CHECK(w[1] == close_to(-7));
        CHECK(w[2] == -endless_size);
        nearest_w(camera.projector(options), Spheres::interleaved(floats[0], 3, 24), w).value();
        CHECK(w[0] == close_to(5));
        CHECK(w[1] == close_to(-4));
        CHECK(w[2] == -endless_size);
    });
}

TEST_CASE("bad sizes, counts and matrices are refused before anything is written") {
    const Projector projector = simple_camera().projector();
    const float floats[] = {0, 0, 5, 1};
    const Spheres sphere = Spheres::interleaved(floats, 1);
    std::uint32_t kept[] = {77};
    for (const double least : {-1.0, infinity, not_a_number}) {
        CHECK(cull_by_size(projector, sphere, least, kept).error() == Error::invalid_size);
    }
    float out[] = {77, 77};
    CHECK(screen_sizes(projector, sphere, out).error() == Error::count_mismatch);
    CHECK(nearest_w(projector, sphere, out).error() == Error::count_mismatch);
    const Projector flat =
        Projector::create(projector.matrix() * scaling({1, 0, 1}), projector.viewport(), {})
            .value();
    CHECK(screen_sizes(flat, sphere, {out, 1}).error() == Error::singular_matrix);
    CHECK(kept[0] == 77);
    CHECK(out[0] == 77);
}

} // namespace
} // namespace frusta::test
