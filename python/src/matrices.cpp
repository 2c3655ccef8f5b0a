// Views, lenses and model matrices.
#include "calls.hpp"
#include "values.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/cameras.hpp>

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
