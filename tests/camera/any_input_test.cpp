// Whatever numbers a camera is given, it yields a named error or a finite matrix.
#include "camera/support.hpp"

#include <functional>
#include <vector>

using namespace frusta;
using namespace frusta::camera_tests;

namespace {

using Next = std::function<double()>;
using Camera = Result<Mat4> (*)(const Next& next, const Conventions& c);

Vec3 three(const Next& next) {
    return {next(), next(), next()};
}

Result<Mat4> flown(const Next& next, const Conventions& c) {
    const Vec3 position = three(next);
    Result<BasisCamera> camera =
        BasisCamera::create({position, {1, 0, 0}, {0, 1, 0}, ahead({0, 0, 1}, c)}, c);
    if (!camera) {
        return camera.error();
    }
    const Vec3 v = three(next);
    const Result<void> steps[] = {camera->yaw(next()), camera->move(v.x, v.y, v.z),
                                  camera->turn(v, next()), camera->pitch(next())};
    static_cast<void>(steps); // Failed or not, the camera must still have a view.
    return camera->view();
}

Result<Mat4> framed(const Next& next, const Conventions& c) {
    const Box box = {{}, three(next)};
    const Result<Framing> framing = frame_box(box, {next(), next(), next()});
    return framing ? orbit(framing->orbit, c) : framing.error();
}

// clang-format off
const Camera cameras[] = {
    flown,
    framed,
    [](const Next& n, const Conventions& c) {
        const Vec3 v[] = {three(n), three(n), three(n)};
        return look_at(v[0], v[1], v[2], c); },
    [](const Next& n, const Conventions& c) {
        return orbit({three(n), n(), n(), n(), three(n)}, c); },
    [](const Next& n, const Conventions& c) {
        return view_plane_view({three(n), n(), n(), three(n)}, c); },
    [](const Next& n, const Conventions& c) {
        const Vec3 rvec = three(n);
        return opencv_view(rvec, three(n), c); },
    [](const Next& n, const Conventions& c) { return perspective({n(), n(), n(), n()}, c); },
    [](const Next& n, const Conventions& c) {
        return perspective_off_center({-n(), n(), -n(), n(), n(), n()}, c); },
    [](const Next& n, const Conventions& c) {
        return orthographic_off_center({-n(), n(), -n(), n(), n(), n()}, c); },
    [](const Next& n, const Conventions& c) {
        return view_plane_perspective({{}, 0, 0, {}, n(), n(), n(), n(), n()}, c); },
    [](const Next& n, const Conventions& c) {
        return pinhole({n(), n(), n(), n(), n(), n(), n(), n(), n()}, c); },
};
// clang-format on

} // namespace

TEST_CASE("extreme numbers give a named error or a finite matrix") {
    const std::vector<double> extremes = {0,     -1,      5e-324,   1e-300,   1e-160,      1e160,
                                          1e300, 1.7e308, -1.7e308, infinity, not_a_number};
    Dice dice(9);
    const Next next = [&] {
        const auto pick = static_cast<std::size_t>(dice.between(0, 40));
        return pick < extremes.size() ? extremes[pick] : dice.between(0, 3);
    };
    for (const Camera& camera : cameras) {
        CAPTURE(&camera - cameras);
        int accepted = 0;
        for_all_conventions([&](const Conventions& c) {
            for (int i = 0; i < 30; ++i) {
                const Result<Mat4> matrix = camera(next, c);
                accepted += matrix ? 1 : 0;
                CHECK((!matrix || gap(*matrix, *matrix) == 0));
            }
        });
        CHECK_GT(accepted, 50);
    }
}

TEST_CASE("conventions that hold an undefined value are a named error") {
    const Conventions undefined[] = {{.handedness = Handedness{2}},
                                     {.depth_range = DepthRange{2}},
                                     {.clip_y = YDirection{2}},
                                     {.window_y = YDirection{255}}};
    for (const Conventions& c : undefined) {
        const Error expected = Error::unknown_enum_value;
        CHECK_EQ(look_at({}, {0, 0, 1}, {0, 1, 0}, c).error(), expected);
        CHECK_EQ(perspective({1, 1, 1, 2}, c).error(), expected);
        CHECK_EQ(BasisCamera::from_view(Mat4::identity(), c).error(), expected);
        CHECK_EQ(opencv_view(OpenCvPose{}, c).error(), expected);
        CHECK_EQ(check_lens(Mat4::identity(), {0, 1}, c).error(), expected);
    }
}
