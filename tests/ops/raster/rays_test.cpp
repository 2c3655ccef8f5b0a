// Images of meshes against ray casting, through every kind of camera.
#include "ops/clouds/views.hpp"
#include "ops/raster/ray_caster.hpp"

namespace frusta::test {
namespace {

std::size_t check_through(const CalibratedCamera& camera, const Soup& soup) {
    const PointImage image =
        image_of_mesh(camera, soup.mesh(), static_cast<std::size_t>(camera.lens().width),
                      static_cast<std::size_t>(camera.lens().height));
    return check_against_rays(camera, Sights::of(camera), soup, image);
}

std::size_t check_through(const Camera& camera, const Soup& soup) {
    const Projector projector = camera.projector();
    const PointImage image = image_of_mesh(projector, soup.mesh(), image_width, image_height);
    return check_against_rays(projector, Sights::of(camera), soup, image);
}

/// Twelve triangles.
Soup room_around(const Vec3& center, double reach) {
    Soup room;
    for (const double side : {-reach, reach}) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto corner = [&](double u, double v) {
                const double at[] = {side, u * reach, v * reach, side, u * reach};
                return Vec3{center.x + at[axis], center.y + at[axis + 1], center.z + at[axis + 2]};
            };
            room.add({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
        }
    }
    return room;
}

TEST_CASE("a projector's image shows what its rays meet, under any conventions") {
    Random random(1);
    std::size_t lit = 0;
    for (std::size_t i = 0; i < repetitions(24); ++i) {
        INFO(i);
        const Camera camera = random_small_camera(random);
        lit += check_through(camera, i % 4 == 3 ? Soup::of(random_shell(random, 5))
                                                : Soup::random(random, 40));
    }
    CHECK(lit > 200 * repetitions(24));
}

TEST_CASE("a real lens's image shows what its rays meet, within its limits") {
    Random random(2);
    std::size_t lit = 0;
    for (std::size_t i = 0; i < repetitions(30); ++i) {
        INFO(i);
        Calibration calibration = random_calibration(random, i % 3 == 2 ? 10 : 1);
        calibration.lens.skew = random.pick({0.0, 20.0});
        calibration.lens.z_near = random.pick({0.0, 3.0});
        calibration.lens.z_far = random.pick({0.0, 9.0});
        calibration.lens.pixel_center = random.pick({PixelCenter::integer, PixelCenter::half});
        const DepthMeasure measure = random.pick({DepthMeasure::z, DepthMeasure::distance});
        const CalibratedCamera camera = calibration.camera({}, random_pose(random, 3))
                                            .resized(64, 36)
                                            ->with_depth_measure(measure)
                                            .value();
        lit += check_through(camera, i % 4 == 3 ? Soup::of(random_shell(random, 5))
                                                : Soup::random(random, 60));
    }
    CHECK(lit > 100 * repetitions(30));
}

TEST_CASE("a fisheye inside a room sees every wall, however far the room is from the origin") {
    Random random(3);
    const Calibration all_around = {{12, 12, 31.5, 31.5, 0, 64, 64},
                                    Distortion::fisheye({0, 0, 0, 0})};
    for (const Vec3& center : {Vec3{}, Vec3{4e5, 5e6, 300}}) {
        OpenCvPose pose = random_pose(random, 0);
        const Vec3 turned = seen_from(pose, center);
        pose.translation = {0.3 - turned.x, -0.5 - turned.y, 0.2 - turned.z};
        const Soup room = room_around(center, 2);
        CHECK(check_through(tum_vi.camera({}, pose).resized(64, 64).value(), room) == 64 * 64);

        const CalibratedCamera camera = all_around.camera({}, pose);
        CHECK(check_through(camera, room) > 3600);
        const Picture picture(image_of_mesh(camera, room.mesh(), 64, 64));
        for (std::uint32_t triangle = 0; triangle < 12; ++triangle) {
            CHECK(std::ranges::count(picture.index, triangle) > 0);
        }
    }
}

TEST_CASE("a floor that reaches the horizon and passes under the eye has exact depths") {
    for (const double reach : {1e2, 1e5, 1e8}) {
        INFO(reach);
        Soup floor;
        floor.add({{-reach, 1.5, -reach},
                   {reach, 1.5, -reach}, //
                   {reach, 1.5, reach},
                   {-reach, 1.5, reach}});
        const Calibration pinhole = {{60, 60, 47.5, 39.5, 0, image_width, image_height}, {}};
        CHECK(check_through(pinhole.camera(), floor) >= image_width * (image_height / 2 - 1));
        CHECK(check_through(euroc.camera().resized(47, 30).value(), floor) >= 47 * 13);
        Camera camera = simple_camera(Conventions::opengl(), infinity);
        camera.viewport = Viewport::sized(image_width, image_height);
        CHECK(check_through(camera, floor) >= image_width * (image_height / 2 - 1));
    }
}

TEST_CASE("floats far from the origin are drawn as sharply as near it") {
    Random random(4);
    const Vec3 far_away = {300'000, -200'000, 100'000};
    Shell shell = random_shell(random, 5);
    for (std::size_t i = 0; i < shell.vertices.floats.size(); i += 3) {
        shell.vertices.floats[i] += static_cast<float>(far_away.x);
        shell.vertices.floats[i + 1] += static_cast<float>(far_away.y);
        shell.vertices.floats[i + 2] += static_cast<float>(far_away.z);
    }
    Camera camera = simple_camera();
    camera.viewport = Viewport::sized(image_width, image_height);
    camera.matrix = camera.matrix * translation({-far_away.x, 0.123 - far_away.y, 7 - far_away.z});
    const Projector projector = camera.projector();
    const PointImage image = image_of_mesh(projector, shell.mesh(), image_width, image_height);
    CHECK(check_against_rays(projector, Sights::of(camera), Soup::of(shell), image) > 1000);
}

TEST_CASE("a triangle whose plane holds the eye hides nothing") {
    Random random(5);
    for (std::size_t i = 0; i < repetitions(32); ++i) {
        Soup floor;
        floor.add({{-3, 0, -2}, {5, 0, -1}, {0.5, 0, 7}});
        floor.add({{0, 0, 0}, {1, 2, 3}, {-2, 1, 1}});
        const Calibration pinhole = {{20, 20, 15.5, 15.5, 0, 32, 32}, {}};
        const CalibratedCamera camera = pinhole.camera({}, random_pose(random, 0));
        CHECK(Picture(image_of_mesh(camera, floor.mesh(), 32, 32)).lit() == 0);
    }
}

} // namespace
} // namespace frusta::test
