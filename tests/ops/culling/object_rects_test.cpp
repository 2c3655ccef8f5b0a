// The screen rectangles of local boxes and spheres under model matrices.
#include "ops/culling/rect_oracle.hpp"
#include "support/backends.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

/// The rectangle of one object: six floats for a box, or four for a sphere.
Rects rect_of_object(const Projector& projector, const Mat4& model,
                     const std::vector<float>& bound) {
    float floats[16];
    std::transform(model.data(), model.data() + 16, floats,
                   [](double value) { return static_cast<float>(value); });
    const auto models = ModelMatrices::column_major_4x4(floats, 1);
    Rects rects(1);
    project_objects(projector,
                    bound.size() == 4 ? Objects(Spheres::interleaved(bound.data(), 1), models)
                                      : Objects(Boxes::interleaved(bound.data(), 1), models),
                    rects.out())
        .value();
    return rects;
}

Vec3 any_unit_vector(Random& random) {
    const Vec3 v = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    const double length = std::hypot(v.x, v.y, v.z);
    return {v.x / length, v.y / length, v.z / length};
}

Vec3 step_from(const Vec3& start, const Vec3& direction, double length) {
    return {start.x + length * direction.x, start.y + length * direction.y,
            start.z + length * direction.z};
}

/// In floats. It takes `local` to about `world`, and may mirror, shear, flatten or scale w.
Mat4 model_taking(Random& random, const Vec3& local, const Vec3& world) {
    const auto factor = [&] { return random.pick({1.0, 1.0, -1.0, 0.0, 0.2, 5.0}); };
    Mat4 shape = scaling({factor(), factor(), 1});
    shape(0, 2) = random.pick({0.0, 0.7});
    Mat4 model = translation(world) * *rotation(any_unit_vector(random), random.between(0, 6)) *
                 shape * translation({-local.x, -local.y, -local.z});
    const double all = random.pick({1.0, 1.0, 3.0});
    for (std::size_t i = 0; i < 16; ++i) {
        model(i % 4, i / 4) *= all;
    }
    return rounded_to_float(model);
}

/// Floats just inside the sphere, spread evenly by a Fibonacci spiral.
Cloud points_of_sphere(const Vec3& center, double radius, std::size_t count) {
    Cloud all;
    Cloud inside;
    for (std::size_t i = 0; i < count; ++i) {
        const double z = 1 - (2 * static_cast<double>(i) + 1) / static_cast<double>(count);
        const double angle = 2.399963 * static_cast<double>(i);
        const double across = std::sqrt(1 - z * z);
        all.add(step_from(center, {across * std::cos(angle), across * std::sin(angle), z},
                          radius * (1 - 1e-6)));
        if (std::hypot(all[i].x - center.x, all[i].y - center.y, all[i].z - center.z) <= radius) {
            inside.add(all[i]);
        }
    }
    return inside;
}

TEST_CASE("an object's rectangle holds the exact object and its projected points") {
    for (const double eye_distance : {0.0, 1e3, 1e4, 1e6}) {
        INFO("the eye is within ", eye_distance, " of the origin");
        on_every_backend([&](const Options& options) {
            Random random(31);
            RectAudit boxes;
            RectAudit spheres;
            for (std::size_t round = 0; round < repetitions(320); ++round) {
                const Shot shot = random_shot(random, eye_distance);
                const Camera& camera = shot.camera;
                const Vec3 anchor =
                    step_from({}, any_unit_vector(random), random.pick({0.0, 1.0, 100.0}));
                const Mat4 model = model_taking(random, anchor, point_of_interest(random, shot));
                const Projector projector = camera.projector(options);
                const Projector moved = projector.with_model(model).value();

                const Box box = box_around(random, anchor, shot.z_near);
                const Rects of_box =
                    rect_of_object(projector, model, cloud_of({box.min, box.max}).floats);
                boxes.require_holds(camera, of_box, 0, model, box);
                boxes.require_holds(camera, of_box, 0,
                                    projected(moved, samples_of(random, box, anchor).positions()));

                const auto radius =
                    static_cast<float>(shot.z_near * random.pick({0.0, 0.01, 0.3, 0.9, 4.0}));
                Cloud sphere = cloud_of({step_from(anchor, any_unit_vector(random), radius)});
                const Vec3 center = sphere[0];
                sphere.floats.push_back(random.pick({radius, -radius}));
                const Rects of_sphere = rect_of_object(projector, model, sphere.floats);
                const Cloud points = points_of_sphere(center, radius, 100);
                spheres.require_holds(camera, of_sphere, 0, projected(moved, points.positions()));
                for (std::size_t i = round % 50; i < points.size(); i += 50) {
                    spheres.require_holds(camera, of_sphere, 0, model, {points[i], points[i]});
                }
            }
            boxes.check_conservative();
            spheres.check_conservative();
            CHECK(boxes.across_near_plane > repetitions(320) / 20);
            CHECK(spheres.visible > repetitions(320) / 20);
        });
    }
}

TEST_CASE("a sphere's rectangle touches its outline, however the model turns and stretches it") {
    const Cloud points = points_of_sphere({0.5, 0, 0}, 1, 20000);
    on_every_backend([&](const Options& options) {
        Random random(32);
        for (std::size_t round = 0; round < repetitions(8); ++round) {
            const bool reversed = round % 2 == 1;
            const Conventions upright = Conventions::direct3d();
            const Projector projector =
                simple_camera(reversed ? upright.reversed() : upright).projector(options);
            const Mat4 model = rounded_to_float(
                translation(step_from({0, 0, 9}, any_unit_vector(random), 2)) *
                *rotation(any_unit_vector(random), random.between(0, 6)) * scaling({-2, 1, 0.5}));
            const Rects rects = rect_of_object(projector, model, {0.5f, 0, 0, 1});
            const ScreenStore screen = projected(*projector.with_model(model), points.positions());
            const auto [left, right] = std::ranges::minmax(screen.x());
            const auto [top, bottom] = std::ranges::minmax(screen.y());
            const auto [least, most] = std::ranges::minmax(screen.depth());
            for (const float room :
                 {left - rects.min_x[0], rects.max_x[0] - right, top - rects.min_y[0],
                  rects.max_y[0] - bottom,
                  2000 * (reversed ? rects.depth[0] - most : least - rects.depth[0])}) {
                CHECK((room >= 0 && room < 0.1));
            }
        }
    });
}

TEST_CASE("objects land where they are worked out to") {
    on_every_backend([](const Options& options) {
        const Projector projector = simple_camera().projector(options);
        // A cube on its edge, whose corners reach the square root of 2 to each side.
        const Mat4 turned = translation({0, 0, 5}) * *rotation({0, 1, 0}, radians(45));
        const Rects cube = rect_of_object(projector, turned, {-1, -1, -1, 1, 1, 1});
        CHECK(cube.max_x[0] == close_to(400 + 80 * std::sqrt(2), 1e-5));
        CHECK(cube.depth[0] == close_to(1.01 - 1.01 / (5 - std::sqrt(2)), 1e-5));

        // The tangents of a sphere of radius 3, from 5 away, have a slope of 3 / 4.
        const Rects ball = rect_of_object(projector, turned, {0, 0, 0, 3});
        CHECK(ball.min_x[0] == close_to(100, 3e-4));
        CHECK(ball.max_y[0] == close_to(700, 3e-4));
        CHECK(ball.w[0] == close_to(2, 1e-4));
        CHECK(cube.w[0] == close_to(5 - std::sqrt(2), 1e-5));
        CHECK(ball.depth[0] == close_to(0.505, 1e-4));

        // The box around this one would reach into the view.
        CHECK(rect_of_object(projector, translation({6.5, 0, 5}), {0, 0, 0, 1}).flags[0] ==
              flag::right);
        CHECK(rect_of_object(projector, translation({0, 0, -5}), {0, 0, 0, 1}).flags[0] != 0);

        for (const Rects& everywhere :
             {rect_of_object(projector, Mat4::identity(), {0, 0, 0, 2}),
              rect_of_object(projector, turned, {0, 0, 0, NAN}),
              rect_of_object(projector, turned, {0, 0, 0, INFINITY}),
              rect_of_object(projector, translation({not_a_number, 0, -5}), {0, 0, 0, 1, 1, 1})}) {
            CHECK(std::vector{everywhere.min_x[0], everywhere.max_y[0], everywhere.depth[0]} ==
                  std::vector<float>{0, 800, 0});
            CHECK(everywhere.flags[0] == 0);
        }
    });
}

TEST_CASE("a flat box is kept when its matrix overflows across it") {
    on_every_backend([](const Options& options) {
        const Projector tall = *simple_camera().projector(options).with_model(scaling({1, 4, 1}));
        const Mat4 model = translation({0, 0, 5}) * scaling({1, 3e38, 1});
        CHECK(rect_of_object(tall, model, {0, 0, 0, 0.01f, 0, 0.01f}).flags[0] == 0);
    });
}

TEST_CASE("objects whose counts differ are refused, and nothing is written") {
    const Projector projector = simple_camera().projector();
    const float floats[32] = {};
    const auto models = ModelMatrices::row_major_3x4(floats, 2);
    float left[] = {77, 77};
    CHECK(project_objects(projector, {Boxes::interleaved(floats, 2), models.slice(0, 1)}, {left})
              .error() == Error::count_mismatch);
    CHECK(project_objects(projector, {Spheres::interleaved(floats, 1), models.slice(0, 1)}, {left})
              .error() == Error::count_mismatch);
    CHECK(left[0] == 77);
}

} // namespace
} // namespace frusta::test
