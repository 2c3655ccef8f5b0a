// The screen rectangles of boxes.
#include "ops/culling/rect_oracle.hpp"
#include "support/backends.hpp"
#include "support/platform.hpp"

#include <cfenv>

namespace frusta::test {
namespace {

/// `expected` is min x, max x, min y, max y and the depth.
void check_rect(const Rects& rects, std::size_t i, const std::array<double, 5>& expected,
                int expected_flags = 0) {
    const float sides[] = {rects.min_x[i], rects.max_x[i], rects.min_y[i], rects.max_y[i]};
    for (std::size_t k = 0; k < 4; ++k) {
        CHECK(std::abs(sides[k] - expected[k]) < 0.002);
    }
    CHECK(rects.depth[i] == close_to(expected[4], 2e-6));
    CHECK(rects.flags[i] == expected_flags);
}

RectAudit audit_boxes(const Options& options, double eye_distance) {
    Random random(19);
    RectAudit audit;
    for (std::size_t round = 0; round < repetitions(32); ++round) {
        const Shot shot = random_shot(random, eye_distance);
        const Projector projector = shot.camera.projector(options);
        std::vector<Vec3> anchors(21);
        Cloud ends;
        for (Vec3& anchor : anchors) {
            anchor = point_of_interest(random, shot);
            const Box box = box_around(random, anchor, shot.z_near);
            ends.add(box.min);
            ends.add(box.max);
        }
        const Rects rects = rects_of(projector, ends);
        for (std::size_t i = 0; i < anchors.size(); ++i) {
            const Box box = {ends[2 * i], ends[2 * i + 1]};
            audit.require_holds(shot.camera, rects, i, Mat4::identity(), box);
            const Cloud samples = samples_of(random, box, anchors[i]);
            audit.require_holds(shot.camera, rects, i, projected(projector, samples.positions()));
        }
    }
    return audit;
}

TEST_CASE("screen rectangles are right across the near plane") {
    on_every_backend([](const Options& options) {
        const Cloud ends = cloud_of({{0.25, -0.25, -4},
                                     {0.5, 0.25, 4},
                                     {-1, 0, 2},
                                     {1, 1, 4},
                                     {5, 0, 2},
                                     {6, 1, 3},
                                     {0, 0, 2},
                                     {1, 1, infinity},
                                     {0, not_a_number, -3},
                                     {1, 1, -2}});
        const Rects rects = rects_of(simple_camera().projector(options), ends);
        check_rect(rects, 0, {425, 600, 300, 500, 0});
        check_rect(rects, 1, {200, 600, 200, 400, 0.505});
        check_rect(rects, 2, {}, flag::right);
        check_rect(rects, 3, {0, 800, 0, 800, 0});
        check_rect(rects, 4, {0, 800, 0, 800, 0});
        const double nearest_w[] = {1, 2, 0, 0, 0};
        for (std::size_t i = 0; i < 5; ++i) {
            CHECK(rects.w[i] == close_to(nearest_w[i], 4e-6));
        }

        const Rects reversed =
            rects_of(simple_camera(Conventions::direct3d().reversed()).projector(options), ends);
        check_rect(reversed, 0, {425, 600, 300, 500, 1});
        check_rect(reversed, 1, {200, 600, 200, 400, 0.495});
    });
}

TEST_CASE("a box just outside one plane has that flag, and one just inside has none") {
    on_every_backend([](const Options& options) {
        const std::pair<Vec3, int> cases[] = {{{-2.0001, 0, 2}, flag::left},
                                              {{-1.9999, 0, 2}, 0},
                                              {{2.0001, 0, 2}, flag::right},
                                              {{0, -2.0001, 2}, flag::bottom},
                                              {{0, 2.0001, 2}, flag::top},
                                              {{0, 0, 0.9999}, flag::too_near},
                                              {{0, 0, 1.0001}, 0},
                                              {{0, 0, 101.1}, flag::too_far},
                                              {{0, 0, -1}, 0x7F & ~flag::too_far}};
        for (const Conventions conventions :
             {Conventions::direct3d(), Conventions::direct3d().reversed()}) {
            const Projector projector = simple_camera(conventions).projector(options);
            for (const auto& [point, flags] : cases) {
                CHECK(rects_of(projector, cloud_of({point, point})).flags[0] == flags);
            }
        }
    });
}

TEST_CASE("a rail that passes the camera has the same rectangle, however far back it starts") {
    on_every_backend([](const Options& options) {
        Random random(25);
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Conventions conventions =
                random.pick({Conventions::direct3d(), Conventions::direct3d().reversed()});
            const Vec3 look = {random.between(-0.3, 0.3), random.between(-0.2, 0.2), 1};
            const Camera camera = {perspective({1, 1, 0.05, infinity}, conventions).value() *
                                       look_along({}, look, {0, 1, 0}, conventions).value(),
                                   Viewport::sized(800, 800), conventions};
            const Vec3 far_end = {0.01, -0.005, 5000};
            const Rects rects =
                rects_of(camera.projector(options),
                         cloud_of({{0.005, -0.01, 0}, far_end, {0.005, -0.01, -1e5}, far_end}));
            check_rect(
                rects, 1,
                {rects.min_x[0], rects.max_x[0], rects.min_y[0], rects.max_y[0], rects.depth[0]});
            CHECK(rects.max_x[1] - rects.min_x[1] < 200);
        }
    });
}

TEST_CASE("a rectangle holds the exact box and its projected points, wherever the eye is") {
    for (const double eye_distance : {0.0, 10.0, 1e3, 1e4, 1e6}) {
        INFO("the eye is within ", eye_distance, " of the origin");
        on_every_backend([&](const Options& options) {
            const RectAudit audit = audit_boxes(options, eye_distance);
            audit.check_conservative();
            CHECK(audit.visible > 4 * repetitions(32));
            CHECK(audit.across_near_plane > repetitions(32));
        });
    }
}

TEST_CASE("near the origin, a rectangle is within a fiftieth of a pixel of the exact one") {
    on_every_backend([](const Options& options) {
        Random random(20);
        RectAudit audit;
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Conventions conventions = random_conventions(random);
            const Vec3 look = {random.between(0.3, 1), random.between(0.3, 1), -0.7};
            const Camera camera = {
                perspective({radians(60), 16.0 / 9, 0.1, 1e5}, conventions).value() *
                    look_along({}, look, {0, 1, 0}, conventions).value(),
                Viewport::sized(1920, 1080), conventions};
            const Vec3 anchor = point_of_interest(random, {camera, {}, 0.1});
            const double half = random.between(0.001, 0.05);
            const Cloud ends = cloud_of({{anchor.x - half, anchor.y - half, anchor.z - half},
                                         {anchor.x + half, anchor.y + half, anchor.z + half}});
            audit.require_holds(camera, rects_of(camera.projector(options), ends), 0,
                                Mat4::identity(), {ends[0], ends[1]});
        }
        audit.check_conservative();
        CHECK(audit.visible > repetitions(64) / 4);
        CHECK(audit.most_room * 1920 < 0.02);
        CHECK(audit.most_depth_room < 5e-6);
        CHECK(audit.most_w_room < 2e-5);
    });
}

TEST_CASE("reversed depth keeps its precision far away") {
    on_every_backend([](const Options& options) {
        const Camera camera = simple_camera(Conventions::direct3d().reversed(), infinity);
        const Rects rects =
            rects_of(camera.projector(options), cloud_of({{0, 0, 1e7}, {1, 1, 2e7}}));
        CHECK(rects.depth[0] * 1e7 >= 1);
        CHECK(rects.depth[0] * 1e7 < 1.00001);
    });
}

TEST_CASE("a depth that overflows in the divide is no NaN") {
    on_every_backend([](const Options& options) {
        Mat4 matrix = Mat4::identity();
        matrix(3, 3) = 1e-20;
        const Projector projector =
            Camera{matrix, Viewport::sized(800, 800), Conventions::direct3d()}.projector(options);
        const Cloud ends = cloud_of({{0, 0, 0.5e-20}, {0, 0, 1e30}});
        std::feclearexcept(FE_ALL_EXCEPT);
        const Rects rects = rects_of(projector, ends);
        CHECK(std::fetestexcept(trapping_exceptions) == 0);
        check_rect(rects, 0, {400, 400, 400, 400, 0.5});
    });
}

TEST_CASE("boxes that touch the eye's plane raise no floating-point exception") {
    on_every_backend([](const Options& options) {
        Camera camera = simple_camera();
        camera.viewport.max_depth = 0;
        const Projector projector = camera.projector(options);
        const Cloud ends =
            cloud_of({{0, 0, 0}, {1, 1, 2}, {0, 0, 0}, {0, 0, 0}, {-1, 0, -1}, {0, 0, 1}});
        std::feclearexcept(FE_ALL_EXCEPT);
        const Rects rects = rects_of(projector, ends);
        CHECK(std::fetestexcept(trapping_exceptions) == 0);
        check_rect(rects, 0, {400, 800, 0, 400, 0});
    });
}

} // namespace
} // namespace frusta::test
