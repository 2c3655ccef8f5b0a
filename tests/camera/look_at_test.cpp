#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

TEST_CASE("look_at puts the eye at the origin, the target ahead and up above") {
    Dice dice(1);
    for_all_conventions([&](const Conventions& c) {
        const Vec3 eye = dice.point(50);
        const Vec3 way = dice.point(5);
        const Vec3 target = {eye.x + way.x, eye.y + way.y, eye.z + way.z};
        const Vec3 up = dice.point(3);
        const Mat4 view = look_at(eye, target, up, c).value();

        CHECK_LT(gap(moved(view, eye), {}), tight);
        CHECK_LT(gap(moved(view, target), ahead({0, 0, std::hypot(way.x, way.y, way.z)}, c)),
                 tight);
        const Vec3 above = moved(view, {eye.x + up.x, eye.y + up.y, eye.z + up.z});
        CHECK_LT(std::abs(above.x), tight);
        CHECK_GT(above.y, 0);
        CHECK_LT(gap(look_along(eye, way, up, c).value(), view), 1e-11);
    });
}

TEST_CASE("looking along the forward axis of either handedness is the identity") {
    for_all_conventions([](const Conventions& c) {
        CHECK(look_at({}, ahead({0, 0, 7}, c), {0, 1, 0}, c).value() == Mat4::identity());
    });
}

TEST_CASE("a direction of any length is a direction") {
    const Mat4 expected = look_along({1, 2, 3}, {1, 1, 1}, {0, 1, 0}, opengl).value();
    for (const double size : {5e-324, 1e-200, 1e200, 1.7e308}) {
        CHECK(look_along({1, 2, 3}, {size, size, size}, {0, size, 0}, opengl).value() == expected);
    }
}

TEST_CASE("a view that is nearly along up is still a rotation") {
    Mat4 view = look_along({}, {1, 2, 3}, {1, 2, 3.00002}, opengl).value();
    CHECK_LT(gap(view * transpose(view), Mat4::identity()), 1e-15);
}

TEST_CASE("a degenerate view is a named error") {
    const Vec3 eye = {100, 30, 100};
    const Vec3 up = {0, 1, 0};
    for_all_conventions([&](const Conventions& c) {
        CHECK_EQ(look_at(eye, {100, 0, 100}, up, c).error(), Error::up_along_view);
        CHECK_EQ(look_at(eye, {100, 60, 100}, up, c).error(), Error::up_along_view);
        CHECK_EQ(look_at(eye, eye, up, c).error(), Error::eye_at_target);
    });
    const float almost_zero = std::cos(std::numbers::pi_v<float> / 2);
    CHECK_EQ(look_along(eye, {almost_zero, 1, 0}, up, opengl).error(), Error::up_along_view);
    CHECK_EQ(look_at(eye, {}, {}, opengl).error(), Error::zero_direction);
    CHECK_EQ(look_along(eye, {}, up, opengl).error(), Error::zero_direction);
    for (const double bad : non_finite) {
        CHECK_EQ(look_at({bad, 0, 0}, {}, up, opengl).error(), Error::non_finite_value);
        CHECK_EQ(look_at(eye, {0, bad, 0}, up, opengl).error(), Error::non_finite_value);
        CHECK_EQ(look_at(eye, {}, {0, 1, bad}, opengl).error(), Error::non_finite_value);
        CHECK_EQ(look_along({bad, 0, 0}, eye, up, opengl).error(), Error::non_finite_value);
    }
    CHECK_EQ(look_at({1.7e308, 0, 1.7e308}, {}, up, opengl).error(), Error::non_finite_value);
}
