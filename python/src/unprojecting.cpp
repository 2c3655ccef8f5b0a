// From pixels and depth images to rays, points and other cameras.
#include "arrays.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/register_depth.hpp>
#include <frusta/unprojector.hpp>

#include <nanobind/stl/tuple.h>

#include <utility>

namespace frusta::python {
namespace {

using DepthsIn = Rows<const void>;

void unproject_window(const Projector& projector, const PointsIn& window, const WorldOut& out) {
    const Unprojector unprojector = checked(Unprojector::of(projector));
    write_world(out, [&](const auto& to) { return unprojector.unproject(positions(window), to); });
}

/// A row's values lie side by side.
SensorDepth sensor_depth(const DepthsIn& depths, double scale) {
    const bool floats = depths.holds<float>();
    if ((!floats && !depths.holds<std::uint16_t>()) ||
        std::cmp_not_equal(depths.layout.column_stride, depths.layout.scalar.size)) {
        throw Failure{Error::unsupported_format};
    }
    return {depths.data(),   floats ? Format::float32 : Format::uint16,
            depths.shape(1), depths.shape(0),
            scale,           depths.layout.row_stride};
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

void unproject_pixels(const CalibratedCamera& camera, const PointsIn& pixels, const WorldOut& out) {
    write_world(out, [&](const auto& to) { return unproject(camera, positions(pixels), to); });
}

void rays_of(const CalibratedCamera& camera, const Column<const float>& x,
             const Column<const float>& y, const PointsOut& out) {
    checked(pixel_rays(camera, {strided(x), strided(y)}, points(out)));
}

void map_to(const CalibratedCamera& from, const CalibratedCamera& to, const Column<const float>& x,
            const Column<const float>& y, const Column<float>& out_x, const Column<float>& out_y) {
    checked(map_pixels(from, to, {strided(x), strided(y)}, {strided(out_x), strided(out_y)}));
}

void maps_from(const CalibratedCamera& target, const CalibratedCamera& source,
               const Dense<float>& x, const Dense<float>& y) {
    checked(remap_maps(source, target, {span(x), span(y)}));
}

/// Takes the pose and the motion of `camera`, whose lens must be the one that the rays were made
/// for.
void place(DepthUnprojector& rays, const CalibratedCamera& camera) {
    checked(rays.set_pose(camera.pose()));
    checked(rays.set_rolling_shutter(camera.rolling_shutter()));
}

void unproject_sensor(DepthUnprojector& rays, const CalibratedCamera& camera,
                      const DepthsIn& depths, double scale, const WorldOut& out) {
    place(rays, camera);
    write_world(out,
                [&](const auto& to) { return rays.unproject(sensor_depth(depths, scale), to); });
}

/// The same without the holes.
std::size_t unproject_valid(DepthUnprojector& rays, const CalibratedCamera& camera,
                            const DepthsIn& depths, double scale, const WorldOut& out,
                            const Column<std::uint32_t>& index) {
    place(rays, camera);
    const SensorDepth image = sensor_depth(depths, scale);
    return write_world(out, [&]<class To>(const To& to) {
        using Room = std::conditional_t<std::is_same_v<To, Points>, DepthPoints, DoubleDepthPoints>;
        return rays.unproject_valid(image, Room{to, strided(index)});
    });
}

std::size_t count_valid(const DepthUnprojector& rays, const DepthsIn& depths, double scale) {
    return checked(rays.count_valid(sensor_depth(depths, scale)));
}

void register_sensor(DepthUnprojector& rays, const CalibratedCamera& sensor, const DepthsIn& depths,
                     double scale, const CalibratedCamera& camera, PointImage& image,
                     double roughness) {
    place(rays, sensor);
    checked(register_depth(rays, sensor_depth(depths, scale), camera, image, {roughness}));
}

} // namespace

void bind_unprojecting(nb::module_& core) {
    bound_class<Projector>()
        .def("unproject", unproject_window, without_gil)
        .def("unproject_depth", unproject_buffer, without_gil)
        .def("pick_ray", pick_ray);
    bound_class<CalibratedCamera>()
        .def("unproject", unproject_pixels, without_gil)
        .def("rays", rays_of, without_gil)
        .def("map_pixels", map_to, without_gil)
        .def("remap_maps_from", maps_from, without_gil);
    nb::class_<DepthUnprojector>(core, "DepthUnprojector")
        .def_static(
            "create",
            [](const CalibratedCamera& camera) {
                return checked(DepthUnprojector::create(camera));
            },
            without_gil)
        .def("unproject", unproject_sensor, without_gil)
        .def("unproject_valid", unproject_valid, without_gil)
        .def("count_valid", count_valid, without_gil)
        .def("register_depth", register_sensor, without_gil);
}

} // namespace frusta::python
