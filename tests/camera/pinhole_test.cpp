#include "camera/support.hpp"

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

constexpr PinholeLens calibration = {.fx = 520,
                                     .fy = 490,
                                     .cx = 301.25,
                                     .cy = 255.5,
                                     .skew = 3,
                                     .width = 640,
                                     .height = 480,
                                     .z_near = 0.1,
                                     .z_far = infinity};

Error error_with(double PinholeLens::*member, double value) {
    PinholeLens lens = calibration;
    lens.*member = value;
    return pinhole(lens, opengl).error();
}

} // namespace

TEST_CASE("a pinhole camera gives the pixels of OpenCV's formula") {
    Dice dice(8);
    for_all_conventions([&](const Conventions& c) {
        const Vec3 rvec = dice.point(2);
        const Vec3 tvec = {dice.within(1), dice.within(1), 6};
        const Mat4 pose =
            translation(tvec) * rotation(rvec, std::hypot(rvec.x, rvec.y, rvec.z)).value();
        const Vec3 world = dice.point(2);
        const Vec3 p = moved(pose, world);
        const double u = (520 * p.x + 3 * p.y) / p.z + 301.25;
        const double v = 490 * p.y / p.z + 255.5;

        const Mat4 view = opencv_view(rvec, tvec, c).value();
        CHECK_LT(gap(seen(pinhole(calibration, c).value() * view, world, c),
                     {(u + 0.5) / 320 - 1, 1 - (v + 0.5) / 240, 1 - 0.1 / p.z}),
                 tight);

        PinholeLens from_corner = calibration;
        from_corner.pixel_center = PixelCenter::half;
        CHECK_LT(gap(seen(pinhole(from_corner, c).value() * view, world, c),
                     {u / 320 - 1, 1 - v / 240, 1 - 0.1 / p.z}),
                 tight);
    });
}

TEST_CASE("the three forms of an OpenCV pose agree") {
    const OpenCvPose pose = {.rotation = {0, -1, 0, 1, 0, 0, 0, 0, 1}, .translation = {1, 2, 3}};
    const double extrinsic[] = {0, -1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 3, 0, 0, 0, 1};
    for_all_conventions([&](const Conventions& c) {
        const Mat4 view = opencv_view(pose, c).value();
        CHECK_EQ(gap(moved(view, {1, 0, 0}), ahead({1, -3, 3}, c)), 0);
        CHECK(opencv_view(Mat4::from_row_major(extrinsic), c).value() == view);
        CHECK_LT(gap(opencv_view({0, 0, pi / 2}, {1, 2, 3}, c).value(), view), tight);
        CHECK(opencv_view({}, {}, c).value() == opencv_view(OpenCvPose{}, c).value());
    });
}

TEST_CASE("an impossible calibration is a named error") {
    for (const double bad : not_finite_and_positive) {
        CHECK_EQ(error_with(&PinholeLens::fx, bad), Error::invalid_focal_length);
        CHECK_EQ(error_with(&PinholeLens::fy, bad), Error::invalid_focal_length);
        CHECK_EQ(error_with(&PinholeLens::width, bad), Error::invalid_image_size);
        CHECK_EQ(error_with(&PinholeLens::height, bad), Error::invalid_image_size);
        CHECK_EQ(error_with(&PinholeLens::z_near, bad), Error::invalid_near_plane);
    }
    for (const double bad : non_finite) {
        CHECK_EQ(error_with(&PinholeLens::cx, bad), Error::non_finite_value);
        CHECK_EQ(error_with(&PinholeLens::cy, bad), Error::non_finite_value);
        CHECK_EQ(error_with(&PinholeLens::skew, bad), Error::non_finite_value);
    }
    PinholeLens lens = calibration;
    lens.pixel_center = PixelCenter{2};
    CHECK_EQ(pinhole(lens, opengl).error(), Error::unknown_enum_value);
}

TEST_CASE("a pose from a left-handed world keeps its mirror") {
    CHECK_EQ(opencv_view(scaling({-1, 1, 1}), opengl).value()(0, 0), -1);
}

TEST_CASE("an impossible pose is a named error") {
    CHECK_EQ(opencv_view(scaling({2, 2, 2}), opengl).error(), Error::basis_not_orthonormal);
    CHECK_EQ(opencv_view(transpose(translation({1, 0, 0})), opengl).error(),
             Error::matrix_not_affine);
    for (const double bad : non_finite) {
        CHECK_EQ(opencv_view({.translation = {bad, 0, 0}}, opengl).error(),
                 Error::non_finite_matrix);
        CHECK_EQ(opencv_view({bad, 0, 0}, {}, opengl).error(), Error::non_finite_value);
        CHECK_EQ(opencv_view({}, {bad, 0, 0}, opengl).error(), Error::non_finite_value);
    }
}
