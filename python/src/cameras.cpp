// Making a Projector or a CalibratedCamera, and reading what it was made from.
#include "calls.hpp"
#include "values.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/projector.hpp>

#include <nanobind/stl/vector.h>

namespace frusta::python {
namespace {

Projector make_projector(const Numbers<16>& matrix, const Numbers<6>& viewport,
                         const ConventionCodes& codes, std::uint8_t arithmetic) {
    return checked(Projector::create(mat4(matrix), as<Viewport>(viewport), conventions(codes),
                                     {.arithmetic = Arithmetic{arithmetic}}));
}

Projector projector_on_threads(const Projector& projector, std::size_t threads) {
    return checked(Projector::create(projector.matrix(), projector.viewport(),
                                     projector.conventions(),
                                     on_threads(threads, projector.options())));
}

void bind_projector(nb::module_& core) {
    nb::class_<Projector>(core, "Projector")
        .def_static("create", make_projector)
        .def("with_model",
             [](const Projector& projector, const Numbers<16>& model) {
                 return checked(projector.with_model(mat4(model)));
             })
        .def("on_threads", projector_on_threads);
}

CalibratedCamera make_calibrated(const Numbers<9>& lens, std::uint8_t pixel_center,
                                 std::uint8_t model, const std::vector<double>& coefficients,
                                 const Numbers<16>& pose, std::uint8_t measure,
                                 std::uint8_t arithmetic) {
    const CalibratedCamera camera = checked(CalibratedCamera::create(
        pinhole_lens(lens, pixel_center), Distortion::of(DistortionModel{model}, coefficients),
        checked(pose_from_matrix(mat4(pose))), {.arithmetic = Arithmetic{arithmetic}}));
    return checked(camera.with_depth_measure(DepthMeasure{measure}));
}

CalibratedCamera from_projection(const Numbers<12>& rows, double width, double height,
                                 std::uint8_t front) {
    ProjectionMatrix matrix = {.width = width, .height = height, .front = CameraFront{front}};
    std::ranges::copy(rows, matrix.values);
    return checked(CalibratedCamera::from_projection(matrix));
}

Numbers<9> lens_numbers(const CalibratedCamera& camera) {
    const PinholeLens& lens = camera.lens();
    return {lens.fx,    lens.fy,     lens.cx,     lens.cy,   lens.skew,
            lens.width, lens.height, lens.z_near, lens.z_far};
}

CalibratedCamera with_shutter(const CalibratedCamera& camera, const Numbers<9>& n) {
    return checked(
        camera.with_rolling_shutter({{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[6], n[7], n[8]}));
}

Numbers<9> shutter_numbers(const CalibratedCamera& camera) {
    const auto& [v, w, down, across, center] = camera.rolling_shutter();
    return {v.x, v.y, v.z, w.x, w.y, w.z, down, across, center};
}

Numbers<4> turn_numbers(const CalibratedCamera& camera) {
    const ImageTurn& turn = camera.image_turn();
    return {turn.xx, turn.xy, turn.yx, turn.yy};
}

void bind_calibrated(nb::module_& core) {
    using Camera = CalibratedCamera;
    nb::class_<Camera>(core, "CalibratedCamera")
        .def_static("create", make_calibrated)
        .def_static("from_projection", from_projection)
        .def("on_threads",
             [](const Camera& camera, std::size_t threads) {
                 return checked(camera.with_options(on_threads(threads, camera.options())));
             })
        .def("with_pose",
             [](const Camera& camera, const Numbers<16>& pose) {
                 return checked(camera.with_pose(checked(pose_from_matrix(mat4(pose)))));
             })
        .def("with_image_measure",
             [](const Camera& camera, std::uint8_t measure) {
                 return checked(camera.with_image_measure(DepthMeasure{measure}));
             })
        .def("image_measure",
             [](const Camera& camera) { return static_cast<int>(camera.image_measure()); })
        .def("resized", [](const Camera& camera, double width,
                           double height) { return checked(camera.resized(width, height)); })
        .def("cropped",
             [](const Camera& camera, double left, double top, double width, double height) {
                 return checked(camera.cropped(left, top, width, height));
             })
        .def("warped", [](const Camera& camera, const std::vector<double>& matrix, double width,
                          double height) { return checked(camera.warped(matrix, width, height)); })
        .def("with_image_turn",
             [](const Camera& camera, const Numbers<4>& turn) {
                 return checked(camera.with_image_turn(as<ImageTurn>(turn)));
             })
        .def("image_turn", turn_numbers)
        .def("with_rolling_shutter", with_shutter)
        .def("rolling_shutter", shutter_numbers)
        .def("pose_at", [](const Camera& camera, double x,
                           double y) { return numbers(checked(camera.pose_at(x, y))); })
        .def("projector_matrix",
             [](const Camera& camera, const ConventionCodes& codes, double z_near, double z_far) {
                 return numbers(
                     checked(camera.projector(conventions(codes), z_near, z_far)).matrix());
             })
        .def("lens", lens_numbers)
        .def("pose", [](const Camera& camera) { return numbers(camera.pose()); })
        .def("position", [](const Camera& camera) { return numbers(camera.position()); });
}

} // namespace

void bind_cameras(nb::module_& core) {
    bind_projector(core);
    bind_calibrated(core);
}

} // namespace frusta::python
