#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

TEST_CASE("the view-plane camera has the textbook's axes, in either handedness") {
    Dice dice(4);
    for_all_conventions([&](const Conventions& c) {
        const double theta = dice.within(pi);
        const double phi = dice.between(0.1, 3);
        ViewPlaneCamera camera = {
            .position = dice.point(9), .azimuth = theta, .elevation = elevation_from_polar(phi)};
        const Mat4 view = view_plane_view(camera, c).value();
        const Mat4 turn = view * translation(camera.position);

        const Vec3 x = {std::sin(theta), -std::cos(theta), 0};
        const Vec3 y = {std::cos(phi) * x.y, -std::cos(phi) * x.x, std::sin(phi)};
        const Vec3 z = {-std::sin(phi) * x.y, std::sin(phi) * x.x, std::cos(phi)};
        CHECK_LT(gap(moved(turn, x), {1, 0, 0}), tight);
        CHECK_LT(gap(moved(turn, y), {0, 1, 0}), tight);
        CHECK_LT(gap(moved(turn, z), ahead({0, 0, 1}, c)), tight);
        CHECK_LT(gap(BasisCamera::from_view(view, c)->view(), view), tight);

        camera.up = Vec3{0, 0, 5};
        CHECK_LT(gap(view_plane_view(camera, c).value(), view), tight);
        camera.up = x;
        CHECK_LT(gap(moved(view_plane_view(camera, c).value() * translation(camera.position), y),
                     {-1, 0, 0}),
                 tight);
    });
}

TEST_CASE("without an up hint the view-plane camera passes smoothly through the poles") {
    for (const double pole : {pi / 2, -pi / 2}) {
        const Mat4 at_pole = view_plane_view({.azimuth = 1, .elevation = pole}, opengl).value();
        for (const double step : {-1e-9, 1e-9}) {
            const ViewPlaneCamera beside = {.azimuth = 1, .elevation = pole + step};
            CHECK_LT(gap(view_plane_view(beside, opengl).value(), at_pole), 2e-9);
        }
        CHECK_EQ(view_plane_view({.elevation = pole, .up = Vec3{0, 0, 1}}, opengl).error(),
                 Error::up_along_view);
    }
}

TEST_CASE("the field of view, the window's size and its distance give one another") {
    CHECK_LT(gap(field_of_view(2, 1).value(), radians(90)), tight);
    Dice dice(5);
    for (int i = 0; i < 20; ++i) {
        const double size = dice.between(0.1, 10);
        const double distance = dice.between(0.1, 10);
        const double fov = field_of_view(size, distance).value();
        CHECK_LT(gap(window_size(fov, distance).value(), size), tight);
        CHECK_LT(gap(plane_distance(fov, size).value(), distance), tight);
    }
}

TEST_CASE("a degenerate view-plane camera is a named error") {
    for (const double bad : non_finite) {
        const Error expected = Error::non_finite_value;
        CHECK_EQ(view_plane_view({.position = {0, bad, 0}}, opengl).error(), expected);
        CHECK_EQ(view_plane_view({.azimuth = bad}, opengl).error(), expected);
        CHECK_EQ(view_plane_view({.elevation = bad}, opengl).error(), expected);
    }
    CHECK_EQ(view_plane_view({.up = Vec3{}}, opengl).error(), Error::zero_direction);

    for (const double bad : not_finite_and_positive) {
        CAPTURE(bad);
        ViewPlaneCamera camera = {
            .plane_distance = bad, .window_width = 1, .window_height = 1, .z_near = 1, .z_far = 2};
        CHECK_EQ(view_plane_perspective(camera, opengl).error(), Error::invalid_focal_length);
        CHECK(view_plane_parallel(camera, opengl).has_value());
        camera.plane_distance = 1;
        camera.window_height = bad;
        CHECK_EQ(view_plane_perspective(camera, opengl).error(), Error::empty_lens_window);
        CHECK_EQ(view_plane_parallel(camera, opengl).error(), Error::empty_lens_window);

        CHECK_EQ(field_of_view(bad, 1).error(), Error::empty_lens_window);
        CHECK_EQ(field_of_view(1, bad).error(), Error::invalid_focal_length);
        CHECK_EQ(window_size(bad, 1).error(), Error::invalid_field_of_view);
        CHECK_EQ(window_size(1, bad).error(), Error::invalid_focal_length);
        CHECK_EQ(plane_distance(bad, 1).error(), Error::invalid_field_of_view);
        CHECK_EQ(plane_distance(1, bad).error(), Error::empty_lens_window);
    }
    CHECK_EQ(field_of_view(1e300, 1).error(), Error::non_finite_value);
    CHECK_EQ(window_size(3, 1e308).error(), Error::non_finite_value);
}
