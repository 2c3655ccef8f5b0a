#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

/// The window's corners must be the picture's: on the near plane, and `spread` times as far out on
/// the far plane.
void check_corners(const Mat4& matrix, const OffCenterLens& lens, double spread,
                   const Conventions& c) {
    for (const double x : {-1, 1}) {
        for (const double y : {-1, 1}) {
            const Vec3 p = {x < 0 ? lens.left : lens.right, y < 0 ? lens.bottom : lens.top,
                            lens.z_near};
            const Vec3 beyond = {p.x * spread, p.y * spread, lens.z_far};
            CHECK_LT(gap(seen(matrix, ahead(p, c), c), {x, y, 0}), tight);
            CHECK_LT(gap(seen(matrix, ahead(beyond, c), c), {x, y, 1}), tight);
            CHECK_GT(row_times(matrix, 3, ahead(p, c)), 0);
        }
    }
}

} // namespace

TEST_CASE("the Direct3D lens has the textbook's elements") {
    const Mat4 lens =
        perspective_from_angles(
            {.fov_x = radians(90), .fov_y = radians(60), .z_near = 1, .z_far = 101}, direct3d)
            .value();
    // For row vectors, row by row.
    const double expected[] = {1, 0, 0, 0, 0, 1.7320508, 0, 0, 0, 0, 1.01, 1, 0, 0, -1.01, 0};
    CHECK_LT(gap(lens, Mat4::from_column_major(expected)), 1e-8);
}

TEST_CASE("a near plane of 2 by 2 at distance 1 spans 90 degrees each way") {
    CHECK_LT(gap(perspective_from_size({2, 2, 1, 101}, direct3d).value(),
                 perspective_from_angles({radians(90), radians(90), 1, 101}, direct3d).value()),
             tight);
}

TEST_CASE("each lens maps the corners of its volume to the corners of the picture") {
    Dice dice(2);
    for_all_conventions([&](const Conventions& c) {
        const double n = dice.between(0.1, 2);
        const double f = dice.between(3, 500);
        const double x = dice.between(0.1, 3);
        const double y = dice.between(0.1, 3);
        const double fov_x = 2 * std::atan(x / n);
        const double fov_y = 2 * std::atan(y / n);

        const OffCenterLens centered = {-x, x, -y, y, n, f};
        check_corners(perspective({fov_y, x / y, n, f}, c).value(), centered, f / n, c);
        check_corners(perspective_from_angles({fov_x, fov_y, n, f}, c).value(), centered, f / n, c);
        check_corners(perspective_from_size({2 * x, 2 * y, n, f}, c).value(), centered, f / n, c);
        check_corners(orthographic({2 * x, 2 * y, n, f}, c).value(), centered, 1, c);

        OffCenterLens shifted = {x, x + y, -x - y, -y, n, f};
        check_corners(perspective_off_center(shifted, c).value(), shifted, f / n, c);
        shifted.z_near = -n;
        check_corners(orthographic_off_center(shifted, c).value(), shifted, 1, c);
    });
}

TEST_CASE("an infinite lens is the limit of finite ones") {
    for_all_conventions([](const Conventions& c) {
        const Mat4 lens = perspective({1, 1.5, 2, infinity}, c).value();
        CHECK_LT(gap(lens, perspective({1, 1.5, 2, 1e308}, c).value()), tight);
        CHECK_LT(gap(seen(lens, ahead({0, 0, 2}, c), c), {0, 0, 0}), tight);
        CHECK_LT(gap(seen(lens, ahead({0, 0, 8}, c), c), {0, 0, 0.75}), tight);
    });
}

TEST_CASE("a reversed lens loses no digits of its small term") {
    const Mat4 lens = perspective({1, 1, 1, 1e12 + 1}, direct3d.reversed()).value();
    CHECK_LT(gap(lens(2, 2) * 1e12, -1), 1e-15);
}

TEST_CASE("lenses take floats") {
    const float fov = 1;
    const float aspect = 1.5F;
    const float z_near = 0.25F;
    const float z_far = std::numeric_limits<float>::infinity();
    CHECK(perspective({.fov_y = fov, .aspect = aspect, .z_near = z_near, .z_far = z_far}, opengl)
              .value() == perspective({1, 1.5, 0.25, infinity}, opengl).value());
}

TEST_CASE("an impossible angle, aspect or window is a named error") {
    for (const double bad : {0.0, -1.0, 60.0, radians(180), infinity, not_a_number}) {
        CAPTURE(bad);
        const Error expected = Error::invalid_field_of_view;
        CHECK_EQ(perspective({bad, 1, 1, 2}, opengl).error(), expected);
        CHECK_EQ(perspective_from_angles({bad, 1, 1, 2}, opengl).error(), expected);
        CHECK_EQ(perspective_from_angles({1, bad, 1, 2}, opengl).error(), expected);
    }
    for (const double bad : not_finite_and_positive) {
        CAPTURE(bad);
        CHECK_EQ(perspective({1, bad, 1, 2}, opengl).error(), Error::invalid_aspect);
        const Error expected = Error::empty_lens_window;
        CHECK_EQ(perspective_from_size({bad, 1, 1, 2}, opengl).error(), expected);
        CHECK_EQ(orthographic({1, bad, 1, 2}, opengl).error(), expected);
        const Error off_center = bad == -1 ? Error::none : expected;
        CHECK_EQ(perspective_off_center({0, 1, 0, bad, 1, 2}, opengl).error(), off_center);
        CHECK_EQ(orthographic_off_center({0, bad, 0, 1, 1, 2}, opengl).error(), off_center);
    }
}

TEST_CASE("impossible planes are a named error") {
    for (const double bad : not_finite_and_positive) {
        CAPTURE(bad);
        CHECK_EQ(perspective({1, 1, bad, 2}, opengl).error(), Error::invalid_near_plane);
        CHECK_EQ(perspective_from_size({1, 1, bad, 2}, opengl).error(), Error::invalid_near_plane);
    }
    for (const double bad : {1.0, 0.5, -infinity, not_a_number}) {
        CAPTURE(bad);
        CHECK_EQ(perspective({1, 1, 1, bad}, opengl).error(), Error::invalid_far_plane);
        CHECK_EQ(orthographic({1, 1, 1, bad}, opengl).error(), Error::invalid_far_plane);
    }
    CHECK_EQ(orthographic({1, 1, -infinity, 1}, opengl).error(), Error::invalid_near_plane);
    CHECK_EQ(orthographic({1, 1, 0, infinity}, opengl).error(), Error::invalid_far_plane);
}

TEST_CASE("a lens that overflows or vanishes is a named error") {
    CHECK_EQ(perspective({1e-320, 1, 1, 2}, opengl).error(), Error::non_finite_value);
    CHECK_EQ(perspective_from_size({1e300, 1, 1e-300, 2}, opengl).error(), Error::non_finite_value);
    CHECK_EQ(orthographic({1, 1, 0, 1e-320}, opengl).error(), Error::non_finite_value);
}

TEST_CASE("window edges in the other order flip the picture") {
    for_all_conventions([](const Conventions& c) {
        for (const auto make : {orthographic_off_center, perspective_off_center}) {
            const Result<Mat4> y_down = make({0, 100, 100, 0, 1, 3}, c);
            const Result<Mat4> x_left = make({100, 0, 0, 100, 1, 3}, c);
            REQUIRE((y_down && x_left));
            CHECK_LT(gap(seen(*y_down, ahead({10, 30, 1}, c), c), {-0.8, 0.4, 0}), tight);
            CHECK_LT(gap(seen(*x_left, ahead({10, 30, 1}, c), c), {0.8, -0.4, 0}), tight);
            CHECK_EQ(make({5, 5, 0, 1, 1, 3}, c).error(), Error::empty_lens_window);
        }
    });
}
