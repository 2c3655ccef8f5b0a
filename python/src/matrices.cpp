// Views, lenses and model matrices.
#include "arrays.hpp"
#include "values.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/cameras.hpp>
#include <frusta/lens_check.hpp>
#include <frusta/linear_depth.hpp>

#include <nanobind/stl/tuple.h>

namespace frusta::python {
namespace {

template <std::size_t Count, class Lens>
void bind_lens(nb::module_& core, const char* name,
               Result<Mat4> (*make)(const Lens&, const Conventions&) noexcept) {
    core.def(name, [make](const Numbers<Count>& lens, const ConventionCodes& codes) {
        return numbers(checked(make(as<Lens>(lens), conventions(codes))));
    });
}

void bind_look(nb::module_& core, const char* name, decltype(&look_at) make) {
    core.def(name, [make](const Numbers<3>& eye, const Numbers<3>& aim, const Numbers<3>& up,
                          const ConventionCodes& codes) {
        return numbers(
            checked(make(as<Vec3>(eye), as<Vec3>(aim), as<Vec3>(up), conventions(codes))));
    });
}

/// The target, the distance, and the two lenses.
std::tuple<Numbers<3>, double, Numbers<16>, Numbers<16>> frame(const Numbers<3>& least,
                                                               const Numbers<3>& greatest,
                                                               const Numbers<3>& options,
                                                               const ConventionCodes& codes) {
    const Framing fit =
        checked(frame_box({as<Vec3>(least), as<Vec3>(greatest)}, as<FramingOptions>(options)));
    return {numbers(fit.orbit.target), fit.orbit.distance,
            numbers(checked(perspective(fit.perspective, conventions(codes)))),
            numbers(checked(orthographic(fit.orthographic, conventions(codes))))};
}

std::tuple<bool, const char*, ConventionCodes>
check_matrix(const Numbers<16>& lens, double z_near, double z_far, const ConventionCodes& codes) {
    const LensCheck check = checked(check_lens(mat4(lens), {z_near, z_far}, conventions(codes)));
    return {check.agrees(), message(check), codes_of(check.found)};
}

void to_distances(const Numbers<16>& lens, const Numbers<2>& limits, const ConventionCodes& codes,
                  const Column<const float>& depths, const Column<float>& out,
                  std::size_t threads) {
    const LinearDepth linear = checked(LinearDepth::create(
        mat4(lens), {0, 0, 1, 1, limits[0], limits[1]}, conventions(codes), on_threads(threads)));
    checked(linear.distances(strided(depths), strided(out)));
}

} // namespace

void bind_matrices(nb::module_& core) {
    bind_lens<4>(core, "perspective", perspective);
    bind_lens<6>(core, "perspective_off_center", perspective_off_center);
    bind_lens<4>(core, "orthographic", orthographic);
    bind_lens<6>(core, "orthographic_off_center", orthographic_off_center);
    core.def("pinhole", [](const Numbers<9>& lens, std::uint8_t pixel_center,
                           const ConventionCodes& codes) {
        return numbers(checked(pinhole(pinhole_lens(lens, pixel_center), conventions(codes))));
    });

    core.def("frame_box", frame);
    core.def("check_lens", check_matrix);
    core.def("linear_depth", to_distances, without_gil);

    bind_look(core, "look_at", look_at);
    bind_look(core, "look_along", look_along);
    core.def("orbit", [](const Numbers<3>& target, double distance, double azimuth,
                         double elevation, const Numbers<3>& up, const ConventionCodes& codes) {
        const Orbit camera = {as<Vec3>(target), distance, azimuth, elevation, as<Vec3>(up)};
        return numbers(checked(orbit(camera, conventions(codes))));
    });
    core.def("opencv_view", [](const Numbers<16>& pose, const ConventionCodes& codes) {
        return numbers(checked(opencv_view(mat4(pose), conventions(codes))));
    });
    core.def("pose_from_rodrigues", [](const Numbers<3>& rvec, const Numbers<3>& tvec) {
        return numbers(checked(pose_from_rodrigues(as<Vec3>(rvec), as<Vec3>(tvec))));
    });

    core.def("rotation", [](const Numbers<3>& axis, double angle) {
        return numbers(checked(rotation(as<Vec3>(axis), angle)));
    });
    core.def("rotation_from_quaternion", [](const Numbers<4>& quaternion) {
        return numbers(checked(rotation(as<Quaternion>(quaternion))));
    });
}

} // namespace frusta::python
