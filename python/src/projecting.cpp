// From points to pixels, through either camera.
#include "arrays.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

namespace frusta::python {
namespace {

using Floats = Column<float>;
using Picked = std::optional<std::tuple<float, float, float, std::uint32_t>>;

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
nb::class_<Camera> bind_camera() {
    return bound_class<Camera>()
        .def("project", project_all<Camera>, without_gil)
        .def("project_visible", project_seen<Camera, PointsIn>, without_gil)
        .def("count_visible", count_seen<Camera, PointsIn>, without_gil)
        .def("draw", draw<Camera>, without_gil)
        .def("find_hidden", find_sights<Camera>, without_gil)
        .def("select", select_area<Camera>, without_gil)
        .def("select_lasso", select_lasso<Camera>, without_gil)
        .def("pick", pick<Camera>, without_gil);
}

} // namespace

void bind_projecting() {
    bind_camera<Projector>()
        .def("project_baked", project_seen<Projector, BakedStore>, without_gil)
        .def("count_baked", count_seen<Projector, BakedStore>, without_gil);
    bind_camera<CalibratedCamera>();
}

} // namespace frusta::python
