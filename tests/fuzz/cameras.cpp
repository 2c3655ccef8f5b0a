// Whatever its arguments, a camera call gives a named error or finite numbers.
#include "input.hpp"

#include <frusta/cameras.hpp>

#include <cmath>
#include <span>

namespace frusta::fuzz {
namespace {

void require_finite(const Result<double>& number) {
    require(!number || std::isfinite(*number), "a camera call gives an error or finite numbers");
}

void require_finite(const Result<Mat4>& matrix) {
    if (matrix) {
        for (const double value : std::span(matrix->data(), 16)) {
            require_finite(value);
        }
    }
}

void views(Input& in, const Conventions& conventions) {
    const Vec3 a = in.vec3();
    const Vec3 b = in.vec3();
    const Vec3 up = in.vec3();
    require_finite(look_at(a, b, up, conventions));
    require_finite(look_along(a, b, up, conventions));
    require_finite(orbit({a, b.x, b.y, b.z, up}, conventions));
    require_finite(opencv_view(a, b, conventions));
    require_finite(opencv_view(in.matrix(conventions), conventions));
    OpenCvPose pose{.translation = a};
    for (double& value : pose.rotation) {
        value = in.number_or(value);
    }
    require_finite(opencv_view(pose, conventions));
}

void lenses(Input& in, const Conventions& conventions) {
    const double z_near = in.number_or(1);
    const double z_far = in.number_or(10);
    const double a = in.number();
    const double b = in.number();
    const OffCenterLens window{a, in.number(), b, in.number(), z_near, z_far};
    const PinholeLens calibrated{a,
                                 b,
                                 in.number(),
                                 in.number(),
                                 in.number(),
                                 in.number_or(640),
                                 in.number_or(480),
                                 z_near,
                                 z_far,
                                 in.enumerator<PixelCenter>(2)};
    require_finite(perspective({a, b, z_near, z_far}, conventions));
    require_finite(perspective_from_angles({a, b, z_near, z_far}, conventions));
    require_finite(perspective_from_size({a, b, z_near, z_far}, conventions));
    require_finite(perspective_off_center(window, conventions));
    require_finite(orthographic({a, b, z_near, z_far}, conventions));
    require_finite(orthographic_off_center(window, conventions));
    require_finite(pinhole(calibrated, conventions));
    require_finite(field_of_view(a, b));
    require_finite(window_size(a, b));
    require_finite(plane_distance(a, b));
    if (const auto check = check_lens(in.matrix(conventions), {z_near, z_far}, conventions)) {
        require(*message(*check) != '\0', "a check has a message");
    }
}

void view_plane(Input& in, const Conventions& conventions) {
    const ViewPlaneCamera camera{
        in.vec3(),       in.number(),
        in.number(),     in.flip() ? std::optional(in.vec3()) : std::nullopt,
        in.number(),     in.number(),
        in.number(),     in.number_or(1),
        in.number_or(10)};
    require_finite(view_plane_view(camera, conventions));
    require_finite(view_plane_perspective(camera, conventions));
    require_finite(view_plane_parallel(camera, conventions));
}

void framing(Input& in, const Conventions& conventions) {
    const Box box{in.vec3(), in.vec3()};
    if (const auto found = frame_box(box, {in.number_or(1), in.number_or(1), in.number_or(0)})) {
        require_finite(orbit(found->orbit, conventions));
        require_finite(perspective(found->perspective, conventions));
        require_finite(orthographic(found->orthographic, conventions));
    }
}

void models(Input& in, const Conventions& conventions) {
    const Vec3 axis = in.vec3();
    const double angle = in.number();
    require_finite(rotation(axis, angle));
    require_finite(rotation(Quaternion{axis.x, axis.y, axis.z, angle}));
    require_finite(inverse(in.matrix(conventions)));
}

void flight(Input& in, const Conventions& conventions) {
    Result<BasisCamera> camera =
        in.flip() ? BasisCamera::create({in.vec3(), in.vec3(), in.vec3(), in.vec3()}, conventions)
                  : BasisCamera::from_view(in.matrix(conventions), conventions);
    for (std::size_t steps = camera ? in.below(8) : 0; steps > 0; --steps) {
        const Mat4 before = camera->view();
        const Vec3 v = in.vec3();
        const std::size_t step = in.below(5);
        const Result<void> done = step == 0   ? camera->yaw(v.x)
                                  : step == 1 ? camera->pitch(v.x)
                                  : step == 2 ? camera->roll(v.x)
                                  : step == 3 ? camera->turn(v, in.number())
                                              : camera->move(v.x, v.y, v.z);
        require_finite(camera->view());
        require(done || camera->view() == before, "a call that fails changes nothing");
    }
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace frusta::fuzz;
    Input input(bytes, size);
    constexpr decltype(&views) jobs[] = {views, lenses, view_plane, framing, models, flight};
    const auto job = jobs[input.below(std::size(jobs))];
    job(input, input.conventions());
    return 0;
}
