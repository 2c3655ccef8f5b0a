#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

/// How far towards the picture's edge the box reaches, after checking that it is all inside.
double reach_of(const Box& box, const Mat4& matrix, const Conventions& c) {
    double reach = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const Vec3 p = {(corner & 1U) != 0 ? box.max.x : box.min.x,
                        (corner & 2U) != 0 ? box.max.y : box.min.y,
                        (corner & 4U) != 0 ? box.max.z : box.min.z};
        const Vec3 place = seen(matrix, p, c);
        CHECK_GT(row_times(matrix, 3, p), 0);
        CHECK_LT(std::abs(place.z - 0.5), 0.5);
        reach = std::max(reach, gap({place.x, place.y, 0}, {}));
    }
    CHECK_LE(reach, 1 + tight);
    return reach;
}

} // namespace

TEST_CASE("an orbit is look_at from a point on a sphere") {
    Dice dice(6);
    for_all_conventions([&](const Conventions& c) {
        const Vec3 target = dice.point(9);
        const double azimuth = dice.within(pi);
        const double elevation = dice.within(1.5);
        const double level = 3 * std::cos(elevation);
        const Vec3 offset = {level * std::sin(azimuth), 3 * std::sin(elevation),
                             -level * std::cos(azimuth)};
        const Vec3 eye = moved(translation(target), ahead(offset, c));
        CHECK_LT(gap(orbit({target, 3, azimuth, elevation}, c).value(),
                     look_at(eye, target, {0, 1, 0}, c).value()),
                 tight);
    });
}

TEST_CASE("an orbit about any up starts level, with +x or else +y to the right") {
    for_all_conventions([](const Conventions& c) {
        const Mat4 z_up = orbit({.distance = 2, .up = {0, 0, 9}}, c).value();
        CHECK_LT(gap(moved(z_up, {3, 0, 4}), ahead({3, 4, 2}, c)), tight);
        const Mat4 y_down = orbit({.distance = 2, .up = {0, -1, 0}}, c).value();
        CHECK_LT(gap(moved(y_down, {3, 4, 0}), ahead({3, -4, 2}, c)), tight);
        const Mat4 x_up = orbit({.distance = 2, .up = {1, 0, 0}}, c).value();
        CHECK_LT(gap(moved(x_up, {3, 4, 0}), ahead({4, 3, 2}, c)), tight);
    });
}

TEST_CASE("an orbit passes smoothly over the poles") {
    Mat4 previous = orbit({.distance = 1, .azimuth = 1}, opengl).value();
    for (int step = 1; step <= 360; ++step) {
        const Mat4 view = orbit({{}, 1, 1, radians(step)}, opengl).value();
        CHECK_LE(gap(view, previous), radians(1));
        previous = view;
    }
}

TEST_CASE("a framed box is wholly visible from every side") {
    Dice dice(7);
    for_all_conventions([&](const Conventions& c) {
        for (int i = 0; i < 8; ++i) {
            const double size = std::pow(10, dice.within(9));
            const Vec3 low = dice.point(9 * size);
            const Vec3 extent = {dice.between(0, size), i == 0 ? 0 : dice.between(0, size),
                                 dice.between(0, size)};
            const Box box = {low, moved(translation(low), extent)};
            Framing framing =
                frame_box(box, {dice.between(0.05, 3), std::exp(dice.within(2)), 0}).value();
            framing.orbit.azimuth = dice.within(pi);
            framing.orbit.elevation = dice.within(pi);
            framing.orbit.up = dice.point(1);
            const Mat4 view = orbit(framing.orbit, c).value();
            reach_of(box, perspective(framing.perspective, c).value() * view, c);
            reach_of(box, orthographic(framing.orthographic, c).value() * view, c);
        }
    });
}

TEST_CASE("framing leaves the margin and no more") {
    const Box rod = {{-2, 0, 0}, {2, 0, 0}};
    const FramingOptions tall = {.fov_y = 1, .aspect = 0.5, .margin = 0.25};
    Framing framing = frame_box(rod, tall).value();
    CHECK_LT(gap(reach_of(rod,
                          orthographic(framing.orthographic, opengl).value() *
                              orbit(framing.orbit, opengl).value(),
                          opengl),
                 1 / 1.25),
             tight);

    // Turned by half the horizontal angle, an end of the rod is where the sphere touches the side.
    framing = frame_box(rod, {.fov_y = 1, .aspect = 0.5, .margin = 0}).value();
    framing.orbit.azimuth = std::atan(0.5 * std::tan(0.5));
    const Mat4 view = orbit(framing.orbit, opengl).value();
    CHECK_LT(gap(reach_of(rod, perspective(framing.perspective, opengl).value() * view, opengl), 1),
             tight);
}

TEST_CASE("a single point can be framed") {
    const Framing framing = frame_box({{1, 2, 3}, {1, 2, 3}}, {radians(60), 1, 0}).value();
    CHECK_EQ(gap(framing.orbit.target, {1, 2, 3}), 0);
    CHECK_LT(gap(framing.orbit.distance, 2), tight);
}

TEST_CASE("a degenerate orbit or framing is a named error") {
    const Box box = {{}, {1, 1, 1}};
    for (const double bad : not_finite_and_positive) {
        CHECK_EQ(orbit({.distance = bad}, opengl).error(), Error::invalid_distance);
        CHECK_EQ(frame_box(box, {bad, 1}).error(), Error::invalid_field_of_view);
        CHECK_EQ(frame_box(box, {1, bad}).error(), Error::invalid_aspect);
    }
    for (const double bad : non_finite) {
        CHECK_EQ(orbit({{0, 0, bad}, 1}, opengl).error(), Error::non_finite_value);
        CHECK_EQ(orbit({{}, 1, bad}, opengl).error(), Error::non_finite_value);
        CHECK_EQ(orbit({{}, 1, 0, bad}, opengl).error(), Error::non_finite_value);
        CHECK_EQ(orbit({{}, 1, 0, 0, {bad, 1, 0}}, opengl).error(), Error::non_finite_value);
        CHECK_EQ(frame_box({{}, {1, std::abs(bad), 1}}, {1, 1}).error(), Error::non_finite_value);
        CHECK_EQ(frame_box(box, {1, 1, bad}).error(), Error::invalid_margin);
    }
    CHECK_EQ(orbit({.distance = 1, .up = {}}, opengl).error(), Error::zero_direction);
    CHECK_EQ(frame_box({{}, {1, 1, -1}}, {1, 1}).error(), Error::empty_box);
    CHECK_EQ(frame_box({{infinity, 0, 0}, {-infinity, 0, 0}}, {1, 1}).error(), Error::empty_box);
    CHECK_EQ(frame_box(box, {1, 1, -0.1}).error(), Error::invalid_margin);
    CHECK_EQ(frame_box({{}, {1e308, 1e308, 0}}, {1, 1}).error(), Error::non_finite_value);
}
