// The code in docs/conventions.md and docs/cameras.md.
#include "camera/support.hpp"

#include <frusta/projector.hpp>

#include <string>

using namespace frusta;
using namespace frusta::camera_tests;

TEST_CASE("manual: one value of Conventions goes to every call") {
    // [one-value]
    const Conventions conventions = Conventions::vulkan().reversed();
    const Mat4 view = look_at({0, 0, 5}, {0, 0, 0}, {0, 1, 0}, conventions).value();
    const Mat4 lens =
        perspective({.fov_y = radians(60), .aspect = 16.0 / 9, .z_near = 0.1, .z_far = INFINITY},
                    conventions)
            .value();
    const Result<Projector> projector =
        Projector::create(lens * view, Viewport::sized(1920, 1080), conventions);
    // [/one-value]
    CHECK_LT(gap(seen(projector->matrix(), {}, conventions), {0, 0, 0.98}), tight);
}

TEST_CASE("manual: checking a matrix from elsewhere") {
    const Mat4 their_lens = perspective({1, 1, 0.1, 100}, opengl).value();
    // [check]
    const LensCheck check =
        check_lens(their_lens, {.z_near = 0.1, .z_far = 100}, Conventions::vulkan()).value();
    const char* verdict = message(check);
    // "the matrix has clip depth -1..1, but the conventions say 0..1"
    // [/check]
    CHECK(std::string(verdict) == "the matrix has clip depth -1..1, but the conventions say 0..1");
}

TEST_CASE("manual: flying") {
    const Conventions conventions = direct3d;
    // [fly]
    const Basis start = {
        .position = {0, 2, -5}, .right = {1, 0, 0}, .up = {0, 1, 0}, .look = {0, 0, 1}};
    BasisCamera camera = BasisCamera::create(start, conventions).value();
    camera.yaw(radians(90)).value();
    camera.move(0, 0, 3).value(); // right, up, forward
    const Mat4 view = camera.view();
    // [/fly]
    CHECK_LT(gap(moved(view, {4, 2, -5}), {0, 0, 1}), tight);
}

TEST_CASE("manual: framing") {
    const Conventions conventions = opengl;
    const Box box = {{1, 1, 1}, {3, 5, 7}};
    // [frame]
    Framing framing = frame_box(box, {.fov_y = radians(40), .aspect = 4.0 / 3}).value();
    framing.orbit.azimuth = radians(30);
    framing.orbit.elevation = radians(20);
    const Mat4 matrix = perspective(framing.perspective, conventions).value() *
                        orbit(framing.orbit, conventions).value();
    // [/frame]
    const Vec3 center = seen(matrix, {2, 3, 4}, conventions);
    CHECK_LT(std::hypot(center.x, center.y), tight);
}

TEST_CASE("manual: a calibrated camera") {
    const Conventions conventions = Conventions::vulkan();
    const Vec3 rvec = {0, 0, 1};
    const Vec3 tvec = {0, 0, 2};
    // [pinhole]
    const PinholeLens intrinsics = {.fx = 500,
                                    .fy = 500,
                                    .cx = 319.5,
                                    .cy = 239.5,
                                    .width = 640,
                                    .height = 480,
                                    .z_near = 0.1,
                                    .z_far = INFINITY};
    const Mat4 matrix =
        pinhole(intrinsics, conventions).value() * opencv_view(rvec, tvec, conventions).value();
    // [/pinhole]
    CHECK_LT(gap(seen(matrix, {}, conventions), {0, 0, 0.95}), tight);
}
