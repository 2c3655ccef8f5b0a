// Convex volumes, and the bounds and objects that are culled and sorted.
#include "bounds.hpp"
#include "calls.hpp"
#include "values.hpp"

#include <frusta/baked_boxes.hpp>
#include <frusta/bounds_of.hpp>
#include <frusta/calibrated_camera.hpp>
#include <frusta/depth_order.hpp>
#include <frusta/object_culling.hpp>
#include <frusta/selection.hpp>

#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

namespace frusta::python {
namespace {

using Kept = Dense<std::uint32_t>;
using Masks = Column<std::uint32_t>;

ConvexVolume from_planes(const std::vector<Numbers<4>>& rows, std::size_t threads) {
    std::vector<Plane> planes;
    planes.reserve(rows.size());
    for (const auto& [x, y, z, offset] : rows) {
        planes.push_back({{x, y, z}, offset});
    }
    return checked(ConvexVolume::create(planes, on_threads(threads)));
}

ConvexVolume from_view(const Projector& projector) {
    return checked(ConvexVolume::of(checked(Frustum::of(projector))));
}

ConvexVolume from_camera(const CalibratedCamera& camera) {
    return checked(ConvexVolume::of(camera));
}

ConvexVolume from_casters(const Projector& projector, const Numbers<3>& light) {
    return checked(ConvexVolume::casters(checked(Frustum::of(projector)), as<Vec3>(light)));
}

std::vector<Numbers<4>> plane_rows(const ConvexVolume& volume) {
    std::vector<Numbers<4>> rows;
    for (const auto& [normal, offset] : volume.planes()) {
        rows.push_back({normal.x, normal.y, normal.z, offset});
    }
    return rows;
}

void classify(const ConvexVolume& volume, const BoundsIn& bounds, const Column<std::uint8_t>& out) {
    with_bounds(bounds,
                [&](const auto& each) { return volume.classify(each, enums<Containment>(out)); });
}

std::size_t cull_bounds(const ConvexVolume& volume, const BoundsIn& bounds, const Kept& kept) {
    return with_bounds(bounds, [&](const auto& each) { return volume.cull(each, span(kept)); });
}

std::size_t cull_placed(const ConvexVolume& volume, const BoundsIn& bounds,
                        const MatricesIn& models, const Kept& kept) {
    return with_bounds(bounds, [&](const auto& each) {
        return cull_objects(volume, {each, matrices(models)}, span(kept));
    });
}

std::size_t select_within(const ConvexVolume& volume, const CloudIn& source, const Kept& kept) {
    return checked(select_points(volume, cloud(source), span(kept)));
}

void mask_bounds(const std::vector<ConvexVolume>& views, const BoundsIn& bounds, const Masks& out) {
    with_bounds(bounds, [&](const auto& each) { return view_masks(views, each, strided(out)); });
}

void mask_placed(const std::vector<ConvexVolume>& views, const BoundsIn& bounds,
                 const MatricesIn& models, const Masks& out) {
    with_bounds(bounds, [&](const auto& each) {
        return view_masks(views, Objects(each, matrices(models)), strided(out));
    });
}

BakedBoxes bake_boxes(const PointsIn& low, const PointsIn& high, std::size_t threads) {
    return checked(BakedBoxes::create({positions(low), positions(high)}, {}, on_threads(threads)));
}

BakedBoxes bake_placed(const BoundsIn& bounds, const MatricesIn& models, std::size_t threads) {
    return with_bounds(bounds, [&](const auto& each) {
        return BakedBoxes::create(Objects(each, matrices(models)), {}, on_threads(threads));
    });
}

std::size_t cull_baked(const ConvexVolume& volume, const BakedBoxes& boxes, const Kept& kept) {
    return checked(volume.cull(boxes, span(kept)));
}

std::size_t mask_baked(const BakedBoxes& boxes, const std::vector<ConvexVolume>& views,
                       const Kept& kept, const Kept& masks) {
    return checked(view_masks(views, boxes, span(kept), span(masks)));
}

std::size_t sort_points(const Projector& projector, const PointsIn& source, bool back_to_front,
                        double margin, const Kept& scratch, const Kept& order) {
    return checked(sort_by_depth(projector, positions(source), span(scratch), span(order),
                                 {back_to_front, margin}));
}

std::size_t sort_bounds(const Projector& projector, const BoundsIn& bounds, bool back_to_front,
                        double margin, const Kept& scratch, const Kept& order) {
    return with_bounds(bounds, [&](const auto& each) {
        return sort_by_depth(projector, each, span(scratch), span(order), {back_to_front, margin});
    });
}

std::size_t sort_placed(const Projector& projector, const BoundsIn& bounds,
                        const MatricesIn& models, bool back_to_front, double margin,
                        const Kept& scratch, const Kept& order) {
    return with_bounds(bounds, [&](const auto& each) {
        return sort_by_depth(projector, Objects(each, matrices(models)), span(scratch), span(order),
                             {back_to_front, margin});
    });
}

std::pair<Numbers<3>, Numbers<3>> box_around(const PointsIn& source, std::size_t threads) {
    const Box box = checked(bounds_of(positions(source), on_threads(threads)));
    return {numbers(box.min), numbers(box.max)};
}

} // namespace

void bind_culling(nb::module_& core) {
    nb::class_<BakedBoxes> baked(core, "BakedBoxes");
    nb::class_<ConvexVolume>(core, "ConvexVolume")
        .def_static("from_planes", from_planes)
        .def_static("from_view", from_view)
        .def_static("from_view", from_camera)
        .def_static("from_casters", from_casters)
        .def("planes", plane_rows)
        .def("classify", classify, without_gil)
        .def("cull", cull_bounds, without_gil)
        .def("cull_objects", cull_placed, without_gil)
        .def("cull_baked", cull_baked, without_gil)
        .def("select", select_within, without_gil);
    baked.def_static("of_boxes", bake_boxes, without_gil)
        .def_static("of_objects", bake_placed, without_gil)
        .def("__len__", &BakedBoxes::size)
        .def("view_masks", mask_baked, without_gil);
    core.def("view_masks", mask_bounds, without_gil);
    core.def("object_view_masks", mask_placed, without_gil);
    core.def("sort_scratch_size", [](std::size_t count) { return sort_scratch_size(count); });
    core.def("sort_points", sort_points, without_gil);
    core.def("sort_bounds", sort_bounds, without_gil);
    core.def("sort_objects", sort_placed, without_gil);
    core.def("bounds_of", box_around, without_gil);
}

} // namespace frusta::python
