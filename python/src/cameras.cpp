// Projector and CalibratedCamera, and every call that looks through either.
#include "arrays.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/register_depth.hpp>
#include <frusta/selection.hpp>
#include <frusta/unprojector.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace frusta::python {
namespace {

using Floats = Column<float>;
using Picked = std::optional<std::tuple<float, float, float, std::uint32_t>>;
using DepthsIn = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

template <class Camera>
void project_all(const Camera& camera, const PointsIn& source, const Floats& x, const Floats& y,
                 const Floats& depth, const Column<std::uint8_t>& flags) {
    checked(camera.project(positions(source),
                           {strided(x), strided(y), strided(depth), {}, strided(flags)}));
}

Positions unwrapped(const PointsIn& source) {
    return positions(source);
}

const BakedStore& unwrapped(const BakedStore& source) {
    return source; // NOLINT(bugprone-return-const-ref-from-parameter): Python owns it
}

template <class Camera, class Source>
std::size_t project_seen(const Camera& camera, const Source& source, double margin, const Floats& x,
                         const Floats& y, const Floats& depth, const Column<std::uint32_t>& index) {
    const VisiblePoints out = {strided(x), strided(y), strided(depth), {}, strided(index)};
    return checked(project_visible(camera, unwrapped(source), out, {margin}));
}

template <class Camera, class Source>
std::size_t count_seen(const Camera& camera, const Source& source, double margin) {
    return checked(count_visible(camera, unwrapped(source), {margin}));
}

template <class Camera>
void draw(const Camera& camera, const CloudIn& source, PointImage& image, double points_per_pixel,
          std::size_t first_index, double size, double size_in_world, double max_size) {
    checked(draw_points(camera, cloud(source), image,
                        {points_per_pixel, first_index, size, size_in_world, max_size}));
}

template <class Camera>
void find_sights(const Camera& camera, const CloudIn& source, const PointImage& image,
                 const Column<std::uint8_t>& out, double tolerance, double relative_tolerance,
                 std::size_t radius) {
    checked(find_hidden(camera, cloud(source), image, enums<Sight>(out),
                        {tolerance, relative_tolerance, radius}));
}

template <class Camera>
std::size_t select_area(const Camera& camera, const Numbers<4>& area, const CloudIn& source,
                        const Dense<std::uint32_t>& out) {
    return checked(select_points(camera, as<ScreenArea>(area), cloud(source), span(out)));
}

template <class Camera>
std::size_t select_lasso(const Camera& camera, const Dense<const double>& corners,
                         std::uint8_t rule, const CloudIn& source,
                         const Dense<std::uint32_t>& out) {
    const std::span outline(reinterpret_cast<const ScreenCorner*>(corners.data()),
                            corners.size() / 2);
    return checked(select_points(camera, Lasso(outline, FillRule{rule}), cloud(source), span(out)));
}

template <class Camera>
Picked pick(const Camera& camera, const CloudIn& source, double x, double y, double radius,
            std::uint8_t prefer) {
    const auto point = checked(pick_point(camera, {x, y, radius, Prefer{prefer}}, cloud(source)));
    return point ? Picked({point->x, point->y, point->depth, point->index}) : std::nullopt;
}

template <class Camera>
nb::class_<Camera> bind_camera(nb::module_& core, const char* name) {
    return nb::class_<Camera>(core, name)
        .def("project", project_all<Camera>, without_gil)
        .def("project_visible", project_seen<Camera, PointsIn>, without_gil)
        .def("count_visible", count_seen<Camera, PointsIn>, without_gil)
        .def("draw", draw<Camera>, without_gil)
        .def("find_hidden", find_sights<Camera>, without_gil)
        .def("select", select_area<Camera>, without_gil)
        .def("select_lasso", select_lasso<Camera>, without_gil)
        .def("pick", pick<Camera>, without_gil);
}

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

void unproject_window(const Projector& projector, const PointsIn& window, const WorldOut& out) {
    const Unprojector unprojector = checked(Unprojector::of(projector));
    write_world(out, [&](const auto& to) { return unprojector.unproject(positions(window), to); });
}

/// A row's values lie side by side.
SensorDepth sensor_depth(const DepthsIn& depths, double scale) {
    const bool floats = depths.dtype() == nb::dtype<float>();
    if ((!floats && depths.dtype() != nb::dtype<std::uint16_t>()) ||
        (depths.shape(1) > 1 && depths.stride(1) != 1)) {
        throw Failure{Error::unsupported_format};
    }
    return {depths.data(),   floats ? Format::float32 : Format::uint16,
            depths.shape(1), depths.shape(0),
            scale,           row_stride(depths, depths.shape(1))};
}

void unproject_buffer(const Projector& projector, const DepthsIn& depths, const WorldOut& out) {
    const SensorDepth given = sensor_depth(depths, 1);
    if (given.format != Format::float32) {
        throw Failure{Error::unsupported_format};
    }
    const DepthImage image = {static_cast<const float*>(given.first), given.width, given.height,
                              given.row_stride_bytes};
    const Unprojector unprojector = checked(Unprojector::of(projector));
    write_world(out, [&](const auto& to) { return unprojector.unproject_image(image, to); });
}

std::tuple<Numbers<3>, Numbers<3>, double> pick_ray(const Projector& projector, double x,
                                                    double y) {
    const Ray ray = checked(checked(Unprojector::of(projector)).pick_ray(x, y));
    return {numbers(ray.origin), numbers(ray.direction), ray.length};
}

void bind_projector(nb::module_& core) {
    bind_camera<Projector>(core, "Projector")
        .def_static("create", make_projector)
        .def("on_threads", projector_on_threads)
        .def("project_baked", project_seen<Projector, BakedStore>, without_gil)
        .def("count_baked", count_seen<Projector, BakedStore>, without_gil)
        .def("unproject", unproject_window, without_gil)
        .def("unproject_depth", unproject_buffer, without_gil)
        .def("pick_ray", pick_ray);
}

Distortion distortion_of(std::uint8_t model, const std::vector<double>& coefficients) {
    switch (DistortionModel{model}) {
    case DistortionModel::opencv:
        return Distortion::opencv(coefficients);
    case DistortionModel::fisheye:
        return Distortion::fisheye(coefficients);
    default:
        return Distortion::none();
    }
}

CalibratedCamera make_calibrated(const Numbers<9>& lens, std::uint8_t pixel_center,
                                 std::uint8_t model, const std::vector<double>& coefficients,
                                 const Numbers<16>& pose, std::uint8_t measure,
                                 std::uint8_t arithmetic) {
    const CalibratedCamera camera = checked(CalibratedCamera::create(
        pinhole_lens(lens, pixel_center), distortion_of(model, coefficients),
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

void unproject_pixels(const CalibratedCamera& camera, const PointsIn& pixels, const WorldOut& out) {
    write_world(out, [&](const auto& to) { return unproject(camera, positions(pixels), to); });
}

void rays_of(const CalibratedCamera& camera, const Column<const float>& x,
             const Column<const float>& y, const PointsOut& out) {
    checked(pixel_rays(camera, {strided(x), strided(y)}, points(out)));
}

void map_to(const CalibratedCamera& from, const CalibratedCamera& to, const Column<const float>& x,
            const Column<const float>& y, const Floats& out_x, const Floats& out_y) {
    checked(map_pixels(from, to, {strided(x), strided(y)}, {strided(out_x), strided(out_y)}));
}

void maps_from(const CalibratedCamera& target, const CalibratedCamera& source,
               const Dense<float>& x, const Dense<float>& y) {
    checked(remap_maps(source, target, {span(x), span(y)}));
}

void bind_calibrated(nb::module_& core) {
    using Camera = CalibratedCamera;
    bind_camera<Camera>(core, "CalibratedCamera")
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
        .def("lens", lens_numbers)
        .def("pose", [](const Camera& camera) { return numbers(camera.pose()); })
        .def("position", [](const Camera& camera) { return numbers(camera.position()); })
        .def("unproject", unproject_pixels, without_gil)
        .def("rays", rays_of, without_gil)
        .def("map_pixels", map_to, without_gil)
        .def("remap_maps_from", maps_from, without_gil);
}

/// Takes the pose of `camera`, whose lens must be the one that the rays were made for.
void unproject_sensor(DepthUnprojector& rays, const CalibratedCamera& camera,
                      const DepthsIn& depths, double scale, const WorldOut& out) {
    checked(rays.set_pose(camera.pose()));
    write_world(out,
                [&](const auto& to) { return rays.unproject(sensor_depth(depths, scale), to); });
}

/// The same, for the sensor.
void register_sensor(DepthUnprojector& rays, const CalibratedCamera& sensor, const DepthsIn& depths,
                     double scale, const CalibratedCamera& camera, PointImage& image,
                     double roughness) {
    checked(rays.set_pose(sensor.pose()));
    checked(register_depth(rays, sensor_depth(depths, scale), camera, image, {roughness}));
}

} // namespace

void bind_cameras(nb::module_& core) {
    bind_projector(core);
    bind_calibrated(core);
    nb::class_<DepthUnprojector>(core, "DepthUnprojector")
        .def_static(
            "create",
            [](const CalibratedCamera& camera) {
                return checked(DepthUnprojector::create(camera));
            },
            without_gil)
        .def("unproject", unproject_sensor, without_gil)
        .def("register_depth", register_sensor, without_gil);
}

} // namespace frusta::python
