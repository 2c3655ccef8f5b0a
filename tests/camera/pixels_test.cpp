// Cameras and lenses, all the way to the window, on every backend.
#include "camera/support.hpp"

#include <frusta/projector.hpp>
#include <frusta/triangles.hpp>
#include <frusta/unprojector.hpp>

#include <array>
#include <vector>

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

struct Scene {
    Mat4 matrix;
    Conventions conventions;
    Viewport viewport = Viewport::sized(800, 800);

    Projector projector(Backend backend) const {
        return Projector::create(matrix, viewport, conventions, {.backend = backend}).value();
    }
};

struct Spot {
    float x = 0;
    float row = 0; ///< Down from the top of the picture, whichever way window y grows.
    float depth = 0;
    std::uint8_t flags = 0;
};

Spot project_one(const Scene& scene, const Vec3& point, Backend backend) {
    const auto position = from_vec3<std::array<float, 3>>(point);
    Spot spot;
    scene.projector(backend)
        .project(Positions::packed(position.data(), 1), {.x = {&spot.x, 1, sizeof(spot)},
                                                         .y = {&spot.row, 1, sizeof(spot)},
                                                         .depth = {&spot.depth, 1, sizeof(spot)},
                                                         .flags = {&spot.flags, 1, sizeof(spot)}})
        .value();
    if (scene.conventions.window_y == YDirection::up) {
        spot.row = static_cast<float>(scene.viewport.height) - spot.row;
    }
    return spot;
}

void check_pixel(const Scene& scene, const Vec3& point, double x, double row) {
    for (const Backend backend : available_backends()) {
        INFO(doctest::String(name(backend)));
        const Spot spot = project_one(scene, point, backend);
        CHECK_LE(std::abs(spot.x - x), 1e-3);
        CHECK_LE(std::abs(spot.row - row), 1e-3);
    }
}

/// `depth` is what the depth buffer would hold. The point must be visible.
void check_depth(const Scene& scene, const Vec3& point, double depth) {
    for (const Backend backend : available_backends()) {
        INFO(doctest::String(name(backend)));
        const Spot spot = project_one(scene, point, backend);
        CHECK_LE(std::abs(spot.depth - depth), 1e-5 * depth);
        CHECK_EQ(spot.flags, 0);
    }
}

void check_flags(const Scene& scene, const Vec3& point, int flags) {
    for (const Backend backend : available_backends()) {
        INFO(doctest::String(name(backend)));
        CHECK_EQ(project_one(scene, point, backend).flags, flags);
    }
}

double stored(double depth, const Conventions& c) {
    return c.reversed_depth ? 1 - depth : depth;
}

Scene square_lens(const Conventions& c, double z_far = 101) {
    return {perspective({radians(90), 1, 1, z_far}, c).value(), c};
}

} // namespace

TEST_CASE("a point above the axis is in the upper half, and its mirror image is behind") {
    for_all_conventions([](const Conventions& c) {
        const Scene scene = square_lens(c);
        check_pixel(scene, ahead({1, 1, 2}, c), 600, 200);
        check_depth(scene, ahead({1, 1, 2}, c), stored(0.505, c));

        check_pixel(scene, ahead({-1, -1, -2}, c), 600, 200);
        check_flags(scene, ahead({-1, -1, -2}, c),
                    flag::behind | flag::too_near | flag::left | flag::right | flag::bottom |
                        flag::top);
        check_flags(scene, ahead({3, 3, 2}, c), flag::right | flag::top);
    });
}

TEST_CASE("the near and far planes are where the lens put them") {
    for_all_conventions([](const Conventions& c) {
        const Scene scene = square_lens(c);
        check_depth(scene, ahead({0, 0, 1.5}, c), stored(0.336667, c));
        check_flags(scene, ahead({0, 0, 0.75}, c), flag::too_near);
        check_flags(scene, ahead({0, 0, 102}, c), flag::too_far);
    });
}

TEST_CASE("an infinite lens has nothing too far, and reversed it keeps its precision") {
    for_all_conventions([](const Conventions& c) {
        const Scene scene = square_lens(c, infinity);
        for (const double z : {1.0, 2.0, 1e6}) {
            check_depth(scene, ahead({0, 0, z}, c), c.reversed_depth ? 1 / z : 1 - 1 / z);
        }
        check_flags(scene, ahead({0, 0, 1e30}, c), 0);
    });
}

TEST_CASE("the view-plane camera puts its worked example on the right pixels") {
    const ViewPlaneCamera camera = {.azimuth = 0,
                                    .elevation = elevation_from_polar(radians(90)),
                                    .up = Vec3{0, 0, 1},
                                    .plane_distance = 2,
                                    .window_width = 4,
                                    .window_height = 3,
                                    .z_near = 1,
                                    .z_far = 101};
    for_all_conventions([&](const Conventions& c) {
        const Mat4 view = view_plane_view(camera, c).value();
        Scene scene = {view_plane_perspective(camera, c).value() * view, c,
                       Viewport::sized(800, 600)};
        check_pixel(scene, {4, -2, 1.5}, 600, 150);
        check_depth(scene, {4, -2, 1.5}, stored(1.01 * 3 / 4, c));

        scene.matrix = view_plane_parallel(camera, c).value() * view;
        check_pixel(scene, {4, -2, 1.5}, 800, 0);
        check_depth(scene, {4, 0, 0}, stored(0.03, c));
    });
}

TEST_CASE("OpenCV's image centre is the centre of the window") {
    const PinholeLens lens = {500, 500, 319.5, 239.5, 0, 640, 480, 0.1, 100};
    for_all_conventions([&](const Conventions& c) {
        const Scene scene = {pinhole(lens, c).value() * opencv_view(OpenCvPose{}, c).value(), c,
                             Viewport::sized(640, 480)};
        check_pixel(scene, {0, 0, 5}, 320, 240);
        check_pixel(scene, {1, 2, 5}, 420, 440);
    });
}

TEST_CASE("all conventions of one handedness show the same picture, and the others its mirror") {
    Dice dice(10);
    for_all_conventions([&](const Conventions& c) {
        const Vec3 eye = {dice.within(5), dice.within(5), 6};
        const Vec3 up = {dice.within(1), 1, 0};
        const PerspectiveLens lens = {dice.between(1, 2), 1, 0.5, dice.between(20, 90)};
        const auto camera = [&](const Conventions& with) {
            return perspective(lens, with).value() * look_at(eye, {}, up, with).value();
        };
        const Scene scene = {camera(c), c};
        for (int i = 0; i < 4; ++i) {
            const Vec3 point = dice.point(1);
            const Vec3 place = seen(camera(opengl), point, opengl);
            const double x = c.handedness == Handedness::right ? place.x : -place.x;
            check_pixel(scene, point, 400 + 400 * x, 400 - 400 * place.y);
            check_depth(scene, point, stored(place.z, c));
        }
    });
}

TEST_CASE("a distant camera costs a nearby model no precision") {
    const Vec3 eye = {4485513.72, 0, 0};
    Scene scene = square_lens(direct3d);
    scene.matrix = scene.matrix * look_along(eye, {0, 0, 1}, {0, 1, 0}, direct3d).value() *
                   translation({4485513, 0, 0});
    check_pixel(scene, {0.82, 0, 2}, 420, 400);
}

TEST_CASE("a model matrix that is not finite is refused") {
    for (const double bad : non_finite) {
        for (const Mat4& model : {translation({bad, 0, 0}), scaling({1, bad, 1})}) {
            CHECK_EQ(Projector::create(model, Viewport::sized(1, 1), opengl).error(),
                     Error::non_finite_matrix);
        }
    }
}

TEST_CASE("front faces stay front faces") {
    for_all_conventions([](const Conventions& c) {
        const float z = from_vec3<std::array<float, 3>>(ahead({0, 0, 2}, c))[2];
        const float corners[] = {0, 0, z, 1, 0, z, 0, 1, z};
        const std::uint16_t clockwise_then_counter[] = {0, 2, 1, 0, 1, 2};
        const Mesh mesh = {Positions::packed(corners, 3), clockwise_then_counter};
        std::vector<float> scratch(scratch_size(mesh));
        for (const Backend backend : available_backends()) {
            std::uint32_t kept[2] = {};
            CHECK_EQ(*cull_triangles(square_lens(c).projector(backend), mesh, scratch, kept,
                                     {Cull::back}),
                     1);
            CHECK_EQ(kept[0], 1);
        }
    });
}

TEST_CASE("unprojecting a pixel returns its point, through every kind of lens") {
    Dice dice(11);
    for_all_conventions([&](const Conventions& c) {
        const Mat4 view = orbit({dice.point(1), 5, dice.within(pi), dice.within(pi)}, c).value();
        const auto point = from_vec3<std::array<float, 3>>(dice.point(1));
        for (const Result<Mat4>& lens : {perspective({1, 1.5, 1, infinity}, c),
                                         perspective_off_center({-1, 2, -2, 1, 1, 20}, c),
                                         orthographic_off_center({-4, 5, -6, 4, -1, 20}, c),
                                         pinhole({500, 480, 390, 420, 9, 800, 800, 1, 20}, c)}) {
            const Scene scene = {*lens * view, c};
            for (const Backend backend : available_backends()) {
                std::array<float, 3> xyz = point;
                const Positions in_place = Positions::packed(xyz.data(), 1);
                scene.projector(backend)
                    .project(in_place, ScreenPoints::packed(xyz.data(), 1))
                    .value();
                Unprojector::create(scene.matrix, scene.viewport, c, {.backend = backend})
                    ->unproject(in_place, Points::packed(xyz.data(), 1))
                    .value();
                CHECK_LT(gap(to_vec3(xyz), to_vec3(point)), 1e-4);
            }
        }
    });
}
