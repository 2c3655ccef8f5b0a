// Worked cases, with the right answers computed by hand.
#include "support/backends.hpp"
#include "support/scenes.hpp"

namespace frusta::test {
namespace {

ScreenStore project_points(const Camera& camera, const Options& options,
                           std::initializer_list<Vec3> points) {
    return projected(camera.projector(options), cloud_of(points).positions());
}

TEST_CASE("a point behind the camera divides to the same pixel, and is flagged") {
    on_every_backend([](const Options& options) {
        const ScreenStore screen =
            project_points(simple_camera(), options, {{1, 1, 2}, {-1, -1, -2}});
        for (std::size_t i = 0; i < 2; ++i) {
            CHECK(screen.x()[i] == close_to(600));
            CHECK(screen.y()[i] == close_to(200));
        }
        CHECK(screen.depth()[0] == close_to(0.505));
        CHECK(screen.inv_w()[0] == 0.5f);
        CHECK(screen.flags()[0] == 0);
        CHECK((screen.flags()[1] & flag::behind) != 0);
        CHECK((screen.flags()[1] & flag::too_near) != 0);
    });
}

TEST_CASE("w = 0, NaN, infinity and huge values are flagged, and leave their neighbours alone") {
    on_every_backend([](const Options& options) {
        const Vec3 good = {1, 1, 2};
        const ScreenStore alone = project_points(simple_camera(), options, {good});
        const ScreenStore screen = project_points(simple_camera(), options,
                                                  {good,
                                                   {1, 0, 0},
                                                   good,
                                                   {not_a_number, 0, 2},
                                                   good,
                                                   {0, 0, infinity},
                                                   good,
                                                   {0, 0, 1e38}});
        CHECK(screen.flags()[1] == (flag::right | flag::too_near | flag::behind));
        for (std::size_t i = 0; i < 8; i += 2) {
            CHECK(same_point(screen, i, alone, 0));
            CHECK(screen.flags()[i] == 0);
            CHECK((i == 0 || screen.flags()[i + 1] == flag::invalid));
        }
    });
}

TEST_CASE("each flag is named for the picture as seen, and a plane is inside") {
    on_every_backend([](const Options& options) {
        Random random(1);
        for (int round = 0; round < 64; ++round) {
            const Conventions conventions = random_conventions(random);
            const double ahead = conventions.handedness == Handedness::left ? 1 : -1;
            Camera camera = simple_camera(conventions);
            camera.matrix(0, 0) = 1; // Exactly, which the tangent of 45 degrees is not.
            const bool flipped = random.one_in(2);
            camera.viewport = flipped ? Viewport{0, 800, 800, -800} : camera.viewport;
            const ScreenStore screen = project_points(camera, options,
                                                      {{-3, 0, 2 * ahead},
                                                       {3, 0, 2 * ahead},
                                                       {0, -3, 2 * ahead},
                                                       {0, 3, 2 * ahead},
                                                       {0, 0, 0.75 * ahead},
                                                       {0, 0, 102 * ahead},
                                                       {0, 1, 2 * ahead},
                                                       {2, 0, 2 * ahead}});
            CHECK(screen.flags()[0] == flag::left);
            CHECK(screen.flags()[1] == flag::right);
            CHECK(screen.flags()[2] == (flipped ? flag::top : flag::bottom));
            CHECK(screen.flags()[3] == (flipped ? flag::bottom : flag::top));
            CHECK(screen.flags()[4] == flag::too_near);
            CHECK(screen.flags()[5] == flag::too_far);
            const bool toward_origin = (conventions.window_y == YDirection::down) != flipped;
            CHECK(screen.y()[6] == close_to(toward_origin ? 200 : 600));
            CHECK(screen.depth()[6] == close_to(conventions.reversed_depth ? 0.495 : 0.505));
            CHECK(screen.flags()[7] == 0);
            CHECK(screen.x()[7] == 800);
        }
    });
}

TEST_CASE("depth goes through the viewport's range") {
    on_every_backend([](const Options& options) {
        const auto depth_with = [&](double min_depth, double max_depth) {
            Camera camera = simple_camera();
            camera.viewport = {0, 0, 800, 800, min_depth, max_depth};
            return project_points(camera, options, {{0, 0, 1.5}}).depth()[0];
        };
        CHECK(depth_with(0, 1) == close_to(0.336667));
        CHECK(depth_with(1, 0) == close_to(0.663333));
        CHECK(depth_with(0.5, 0.7) == close_to(0.567333));
        CHECK(depth_with(0.3, 0.3) == 0.3f);
    });
}

TEST_CASE("reversed infinite depth keeps its precision, from either clip range") {
    on_every_backend([](const Options& options) {
        for (const Conventions conventions : {Conventions::vulkan(), Conventions::opengl()}) {
            const ScreenStore screen =
                project_points(simple_camera(conventions.reversed(), infinity), options,
                               {{0, 0, -1}, {0, 0, -2}, {0, 0, -1e6}});
            CHECK(screen.depth()[0] == 1);
            CHECK(screen.depth()[1] == 0.5f);
            CHECK(screen.depth()[2] * 1e6 == close_to(1));
            CHECK(screen.flags()[2] == 0);
        }
        const Camera forward = simple_camera(Conventions::direct3d(), infinity);
        CHECK(project_points(forward, options, {{0, 0, 1e30}}).flags()[0] == 0);
    });
}

TEST_CASE("far from the origin, doubles and relative stores keep the pixel") {
    on_every_backend([](const Options& options) {
        Camera camera = simple_camera();
        camera.matrix = camera.matrix * translation({-4485513.72, 0, 0});
        const Projector projector = camera.projector(options);
        const double point[] = {4485513.82, 0, 2};
        const Positions doubles = Positions::packed_doubles(point, 1);
        CHECK(projected(projector, doubles).x()[0] == close_to(420));

        const Vec3 origin = {4485500, 0, 0};
        const VertexStore store = VertexStore::create_relative(doubles, origin).value();
        CHECK(projected(*projector.with_model(translation(origin)), store).x()[0] == close_to(420));
    });
}

TEST_CASE("the summary is the OR and AND of the flags, or unknown without them") {
    on_every_backend([](const Options& options) {
        const Projector projector = simple_camera().projector(options);
        const Cloud cloud = cloud_of({{9, 0, 2}, {9, 9, 2}, {900, 0, 200}});
        ScreenStore screen = ScreenStore::create(3).value();
        CHECK(*projector.project(cloud.positions(), screen) ==
              Summary{flag::right | flag::top | flag::too_far, flag::right});
        CHECK(*projector.project(cloud.positions(), {screen.x()}) == Summary{0xFF, 0});
        CHECK(*projector.project({}, screen.slice(0, 0)) == Summary{0, 0xFF});
        CHECK(*projector.project({}, {}) == Summary{0xFF, 0});
    });
    CHECK(merge({1, 3}, {4, 6}) == Summary{5, 2});
}

TEST_CASE("with_model gives the bits of create on the product") {
    on_every_backend([](const Options& options) {
        Random random(2);
        const Cloud cloud = random_cloud(random, 40);
        for (std::size_t round = 0; round < repetitions(100); ++round) {
            Camera camera = random_camera(random);
            const Mat4 model =
                translation({0.3, -1, 2}) * *rotation({1, 2, 3}, random.between(0, 6));
            const Projector moved = camera.projector(options).with_model(model).value();
            camera.matrix = camera.matrix * model;
            CHECK(moved.matrix() == camera.matrix);
            CHECK(same_points(projected(moved, cloud.positions()),
                              projected(camera.projector(options), cloud.positions())));
        }
    });
}

} // namespace
} // namespace frusta::test
