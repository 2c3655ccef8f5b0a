#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

TEST_CASE("model matrices scale, then turn, then move") {
    const Mat4 model =
        translation({10, 20, 30}) * rotation({0, 0, 2}, pi / 2).value() * scaling({2, 3, 4});
    CHECK_LT(gap(moved(model, {1, 2, 3}), {4, 22, 42}), tight);
}

TEST_CASE("a third of a turn about the diagonal takes x to y to z") {
    CHECK_LT(gap(moved(rotation({1, 1, 1}, 2 * pi / 3).value(), {1, 2, 3}), {3, 1, 2}), tight);
    for (const double size : {0.5, -0.5, 5e-324, 1.7e308}) {
        CHECK_EQ(gap(moved(rotation({size, size, size, size}).value(), {1, 2, 3}), {3, 1, 2}), 0);
    }
    CHECK(rotation(Quaternion{}).value() == Mat4::identity());
}

TEST_CASE("a degenerate rotation is a named error") {
    CHECK_EQ(rotation({}, 1).error(), Error::zero_direction);
    CHECK_EQ(rotation({0, 0, 0, 0}).error(), Error::zero_direction);
    for (const double bad : non_finite) {
        CHECK_EQ(rotation({bad, 1, 0}, 1).error(), Error::non_finite_value);
        CHECK_EQ(rotation({0, 1, 0}, bad).error(), Error::non_finite_value);
        CHECK_EQ(rotation({0, 0, bad, 1}).error(), Error::non_finite_value);
        CHECK_EQ(rotation({0, 0, 1, bad}).error(), Error::non_finite_value);
    }
}
