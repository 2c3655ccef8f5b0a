// From points to pixels, through either camera.
#include "arrays.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <memory>
#include <numeric>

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

/// The same into new arrays. Making them in Python would take most of a small call's time.
template <class Camera>
nb::tuple project_anew(const Camera& camera, const PointsIn& source,
                       const std::vector<std::size_t>& shape) {
    const NewArray<float> x(shape);
    const NewArray<float> y(shape);
    const NewArray<float> depth(shape);
    const NewArray<std::uint8_t> flags(shape);
    const std::size_t count =
        std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
    {
        const ReleasedGil released;
        checked(camera.project(positions(source), {{x.data(), count},
                                                   {y.data(), count},
                                                   {depth.data(), count},
                                                   {},
                                                   {flags.data(), count}}));
    }
    return nb::make_tuple(x.array(), y.array(), depth.array(), flags.array());
}

/// Checks the result of `call` on the positions or the baked store.
template <class Call>
std::size_t on_cloud(const CloudIn& source, const Call& call) {
    if (const auto* points = std::get_if<PointsIn>(&source)) {
        return checked(call(positions(*points)));
    }
    return checked(call(*std::get<const BakedStore*>(source)));
}

template <class Camera>
std::size_t count_seen(const Camera& camera, const CloudIn& source, double margin) {
    return on_cloud(source,
                    [&](const auto& each) { return count_visible(camera, each, {margin}); });
}

template <class Camera>
std::size_t write_seen(const Camera& camera, const CloudIn& source, double margin,
                       const VisiblePoints& out) {
    return on_cloud(source,
                    [&](const auto& each) { return project_visible(camera, each, out, {margin}); });
}

template <class Camera>
std::size_t project_seen(const Camera& camera, const CloudIn& source, double margin,
                         const Floats& x, const Floats& y, const Floats& depth,
                         const Column<std::uint32_t>& index) {
    return write_seen(camera, source, margin,
                      {strided(x), strided(y), strided(depth), {}, strided(index)});
}

template <class T>
nb::object copy_of(const T* first, std::size_t count) {
    const NewArray<T> copy({&count, 1});
    std::optional<ReleasedGil> released;
    if (count > 65536) { // Waiting to get the GIL back could take far longer than a short copy.
        released.emplace();
    }
    std::copy_n(first, count, copy.data());
    released.reset();
    return copy.array();
}

/// The same into new arrays of exactly the size needed. Room that is never written costs nothing.
template <class Camera>
nb::tuple project_seen_anew(const Camera& camera, const CloudIn& source, double margin) {
    std::optional<ReleasedGil> released(std::in_place);
    const auto* points = std::get_if<PointsIn>(&source);
    const std::size_t most =
        points != nullptr ? positions(*points).size() : count_seen(camera, source, margin);
    const std::unique_ptr<float[]> floats(new float[3 * most]);
    const std::unique_ptr<std::uint32_t[]> index(new std::uint32_t[most]);
    float* const x = floats.get();
    float* const y = x + most;
    float* const depth = y + most;
    const std::size_t count = write_seen(
        camera, source, margin, {{x, most}, {y, most}, {depth, most}, {}, {index.get(), most}});
    released.reset();
    return nb::make_tuple(copy_of(x, count), copy_of(y, count), copy_of(depth, count),
                          copy_of(index.get(), count));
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
void bind_camera() {
    bound_class<Camera>()
        .def("project", project_all<Camera>, without_gil)
        .def("project_visible", project_seen<Camera>, without_gil)
        .def("project_anew", project_anew<Camera>)
        .def("project_visible_anew", project_seen_anew<Camera>)
        .def("count_visible", count_seen<Camera>, without_gil)
        .def("draw", draw<Camera>, without_gil)
        .def("find_hidden", find_sights<Camera>, without_gil)
        .def("select", select_area<Camera>, without_gil)
        .def("select_lasso", select_lasso<Camera>, without_gil)
        .def("pick", pick<Camera>, without_gil);
}

} // namespace

void bind_projecting() {
    bind_camera<Projector>();
    bind_camera<CalibratedCamera>();
}

} // namespace frusta::python
