// Hidden points.
#include "ops/clouds/views.hpp"

#include <frusta/hidden_points.hpp>

#include <cmath>

namespace frusta::test {
namespace {

std::vector<Sight> sights_of(const CameraRef& camera, const CloudRef& cloud, std::size_t size,
                             const PointImage& image, const HiddenOptions& options) {
    std::vector<Sight> sights(size, Sight{9});
    const std::size_t hidden = find_hidden(camera, cloud, image, sights, options).value();
    CHECK(hidden == static_cast<std::size_t>(std::ranges::count(sights, Sight::hidden)));
    return sights;
}

/// The camera is at the origin, looks along z, and has about five pixels to a unit at z = 10.
void check_tolerances(const CameraRef& camera, bool has_an_eye) {
    const double spread = has_an_eye ? 1.2 : 1;
    // A point, one 2 behind it, one as far behind and three pixels aside, and one behind the eye.
    const Cloud cloud = cloud_of({{0.04, 0.04, 10},
                                  {0.04 * spread, 0.04 * spread, 12},
                                  {0.64 * spread, 0.04 * spread, 12},
                                  {0, 0, -5}});
    PointImage image = PointImage::create(100, 100).value();
    const auto sights = [&](const HiddenOptions& options) {
        return sights_of(camera, cloud.positions(), 4, image, options);
    };
    const auto only = [](Sight second, Sight third) {
        return std::vector{Sight::seen, second, third, Sight::out_of_view};
    };
    CHECK(sights({.radius = 64}) == only(Sight::seen, Sight::seen));
    draw_points(camera, cloud.positions(), image).value();
    CHECK(sights({}) == only(Sight::hidden, Sight::seen));
    CHECK(sights({.radius = 2}) == only(Sight::hidden, Sight::seen));
    CHECK(sights({.tolerance = 1.99, .radius = 3}) == only(Sight::hidden, Sight::hidden));
    CHECK(sights({.tolerance = 2.01, .radius = 64}) == only(Sight::seen, Sight::seen));
    CHECK(sights({.tolerance = 500}) == only(Sight::seen, Sight::seen));
    CHECK(sights({1, 0.08}) == only(Sight::hidden, Sight::seen));
    CHECK(sights({1, 0.09}) == only(has_an_eye ? Sight::seen : Sight::hidden, Sight::seen));
}

TEST_CASE("a tolerance is in the world's units under every camera") {
    Random random(147);
    on_every_backend([&](const Options& options) {
        for (std::size_t round = 0; round < 8; ++round) {
            Conventions conventions = random_conventions(random);
            conventions.handedness = Handedness::left;
            const Viewport viewport = {
                0, 0, 100, 100, random.pick({0.0, 3.0}), random.pick({1.0, 2.0})};
            const auto through = [&](const Mat4& lens) { // Any multiple is the same lens.
                Mat4 multiple = scaling({4, 4, 4});
                multiple(3, 3) = 4;
                return Projector::create(multiple * lens, viewport, conventions, options).value();
            };
            const double z_far = random.pick({101.0, infinity});
            check_tolerances(through(*perspective({radians(90), 1, 1, z_far}, conventions)), true);
            check_tolerances(through(*orthographic({20, 20, 0, 50}, conventions)), false);
        }
        const PinholeLens lens = {
            .fx = 50, .fy = 50, .cx = 50, .cy = 50, .width = 100, .height = 100};
        check_tolerances(*CalibratedCamera::create(lens, {}, {}, options), true);
    });
}

TEST_CASE("hidden points are those with a nearer depth around them, baked, threaded or not") {
    Random random(148);
    const Cloud cloud = awkward_cloud(random, 30000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const CalibratedCamera camera = random_real_camera(random, {.parallel = dealing_threads(3)});
    PointImage image = PointImage::create(image_width, image_height).value();
    draw_points(camera, cloud.positions().slice(0, 900), image).value();
    const Picture picture(image);

    const PointList points(camera, cloud.positions());
    const double edge = camera.lens().pixel_center == PixelCenter::integer ? -0.5 : 0;
    std::vector<Sight> expected(cloud.size(), Sight::out_of_view);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto column = static_cast<std::size_t>(points.x[i] - edge);
        const auto row = static_cast<std::size_t>(points.y[i] - edge);
        expected[points.index[i]] = Sight::seen;
        for (std::size_t r = row < 2 ? 0 : row - 2; r <= row + 2 && r < image_height; ++r) {
            for (auto c = column < 2 ? 0 : column - 2; c <= column + 2 && c < image_width; ++c) {
                if (double{points.depth[i]} - picture.depth[r * image_width + c] > 0.75) {
                    expected[points.index[i]] = Sight::hidden;
                }
            }
        }
    }
    REQUIRE(std::ranges::count(expected, Sight::hidden) > 100);
    REQUIRE(std::ranges::count(expected, Sight::seen) > 100);
    const HiddenOptions options = {.tolerance = 0.75, .radius = 2};
    CHECK(sights_of(camera, cloud.positions(), cloud.size(), image, options) == expected);
    CHECK(sights_of(camera, baked, cloud.size(), image, options) == expected);
}

constexpr std::size_t side = 48;

/// Each has 500 pixels to a unit at a distance of 1, or of 5 for the parallel one.
template <class Check>
void through_every_lens(Check check) {
    const Conventions conventions = Conventions::direct3d();
    const auto projector = [&](const Mat4& lens) {
        return Projector::create(lens, Viewport::sized(side, side), conventions).value();
    };
    const PinholeLens lens = {500, 500, 23.5, 23.5, 0, side, side};
    check(projector(*perspective({2 * std::atan(0.048), 1, 0.1, 10000}, conventions)), true);
    check(projector(*orthographic({0.48, 0.48, -50, 50}, conventions)), false);
    check(*CalibratedCamera::create(lens), true);
}

/// Points of the plane z = `z` + `slope_x` x + `slope_y` y, at random places in the picture.
Cloud wall(Random& random, bool has_an_eye, double z, double slope_x, double slope_y,
           std::size_t points_per_pixel) {
    Cloud cloud;
    while (cloud.size() < points_per_pixel * side * side) {
        const double u = random.between(-0.048, 0.048);
        const double v = random.between(-0.048, 0.048);
        const double rise = slope_x * u + slope_y * v;
        if (!has_an_eye) {
            cloud.add({5 * u, 5 * v, z + 5 * rise});
        } else if (rise < 0.95) {
            cloud.add({u * z / (1 - rise), v * z / (1 - rise), z / (1 - rise)});
        }
    }
    return cloud;
}

std::size_t hidden_by(const CameraRef& camera, const Cloud& drawn, const Cloud& judged,
                      const DrawOptions& how = {}, std::size_t radius = 0) {
    PointImage image = PointImage::create(side, side).value();
    draw_points(camera, drawn.positions(), image, how).value();
    return find_hidden(camera, judged.positions(), image, {}, {.radius = radius}).value();
}

TEST_CASE("by default a surface does not hide itself, at any slope, density or size of point") {
    Random random(162);
    through_every_lens([&](const CameraRef& camera, bool has_an_eye) {
        for (const Vec3& slope : {Vec3{0.1, 0}, {-1, 1}, {3, 4}, {0, 30}, {-40, 25}}) {
            for (const std::size_t density : {1U, 4U}) {
                INFO("slopes ", slope.x, " and ", slope.y, ", density ", density);
                const Cloud cloud = wall(random, has_an_eye, 5, slope.x, slope.y, density);
                CHECK(hidden_by(camera, cloud, cloud) == 0);
                CHECK(hidden_by(camera, cloud, cloud, {}, 2) == 0);
                CHECK(hidden_by(camera, cloud, cloud, {.size_in_pixels = 4}) == 0);
                CHECK(hidden_by(camera, cloud, cloud, {.size_in_world = 0.03}) == 0);
            }
        }
    });
}

TEST_CASE("nor does a sparse one, whose large squares show no slope") {
    Random random(164);
    through_every_lens([&](const CameraRef& camera, bool has_an_eye) {
        std::size_t hidden = 0;
        for (const Vec3& slope : {Vec3{3, 0}, {2, 2}, {0, -3.5}}) {
            const Cloud dense = wall(random, has_an_eye, 5, slope.x, slope.y, 1);
            for (auto first = dense.floats.begin(); first != dense.floats.begin() + 2700;
                 first += 27) {
                const Cloud nine = {{first, first + 27}};
                hidden += hidden_by(camera, nine, nine, {.size_in_pixels = 12});
            }
        }
        CHECK(hidden == 0);
    });
}

TEST_CASE("by default a surface hides what lies a little behind it, up to its very edge") {
    Random random(163);
    through_every_lens([&](const CameraRef& camera, bool has_an_eye) {
        const Cloud front = wall(random, has_an_eye, 5, 0.1, 0, 16);
        const Cloud back = wall(random, has_an_eye, 5.15, 0.1, 0, 1);
        CHECK(hidden_by(camera, front, back) == back.size());
        CHECK(hidden_by(camera, back, front) == 0);

        // A post, two pixels wide, before a steep wall.
        Cloud scene = wall(random, has_an_eye, 10, 0, 10, 2);
        const auto is_by_post = [&](const Vec3& p) {
            return std::abs(p.x / (has_an_eye ? p.z : 5)) < 0.002;
        };
        std::size_t behind_post = 0;
        for (std::size_t i = 0; i < scene.size(); ++i) {
            behind_post += is_by_post(scene[i]) ? 1U : 0U;
        }
        for (std::size_t i = 0; i < front.size(); ++i) {
            if (is_by_post(front[i])) {
                scene.add(front[i]);
            }
        }
        CHECK(hidden_by(camera, scene, scene) == behind_post);
    });
}

TEST_CASE("finding hidden points refuses bad arguments, and writes nothing") {
    const Cloud cloud = cloud_of({{0, 0, 2}});
    const Projector projector = hundred_pixel_projector();
    PointImage image = PointImage::create(100, 100).value();
    draw_points(projector, cloud.positions(), image).value();
    Sight sights[] = {Sight::hidden, Sight::hidden};
    const auto error = [&](const Projector& camera, std::size_t room,
                           const HiddenOptions& options) {
        return find_hidden(camera, cloud.positions(), image, {sights, room}, options).error();
    };
    for (const HiddenOptions& bad :
         {HiddenOptions{-1}, {not_a_number}, {infinity}, {0, -1}, {0, 0, 65}}) {
        CHECK(error(projector, 1, bad) == Error::invalid_tolerance);
    }
    CHECK(error(projector, 2, {}) == Error::count_mismatch);
    CHECK(error(simple_camera().projector(), 1, {}) == Error::image_mismatch);
    CHECK(error(hundred_pixel_projector({}, Conventions::direct3d().reversed()), 1, {}) ==
          Error::depth_order_mismatch);
    CHECK(error(*projector.with_model(scaling({1, 1, 0})), 1, {1}) == Error::singular_matrix);
    CHECK(sights[0] == Sight::hidden);
}

} // namespace
} // namespace frusta::test
