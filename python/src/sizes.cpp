// How large and how near bounds are, where they lie in the world, and which meshlets face the eye.
#include "bounds.hpp"

#include <frusta/level_of_detail.hpp>
#include <frusta/meshlets.hpp>
#include <frusta/world_bounds.hpp>

namespace frusta::python {
namespace {

void measure_sizes(const Projector& projector, const BoundsIn& bounds, const ModelsIn& models,
                   const Column<float>& out) {
    with_objects(bounds, models,
                 [&](const auto& each) { return screen_sizes(projector, each, strided(out)); });
}

void measure_nearness(const Projector& projector, const BoundsIn& bounds, const ModelsIn& models,
                      const Column<float>& out) {
    with_objects(bounds, models,
                 [&](const auto& each) { return nearest_w(projector, each, strided(out)); });
}

std::size_t keep_large(const Projector& projector, const BoundsIn& bounds, const ModelsIn& models,
                       double least_pixels, const Dense<std::uint32_t>& kept) {
    return with_objects(bounds, models, [&](const auto& each) {
        return cull_by_size(projector, each, least_pixels, span(kept));
    });
}

std::size_t keep_meshlets(const Projector& projector, const SpheresIn& spheres,
                          const PointsIn& axes, const Column<const float>& cutoffs,
                          const Dense<std::uint32_t>& kept) {
    const Meshlets meshlets = {
        {positions(spheres.first), strided(spheres.second)}, positions(axes), strided(cutoffs)};
    return checked(cull_meshlets(projector, meshlets, span(kept)));
}

void place_boxes(const BoundsIn& bounds, const MatricesIn& models, const PointsOut& least,
                 const PointsOut& greatest, std::size_t threads) {
    with_bounds(bounds, [&](const auto& each) {
        return world_boxes({each, matrices(models)}, {points(least), points(greatest)},
                           on_threads(threads));
    });
}

void place_spheres(const BoundsIn& bounds, const MatricesIn& models, const PointsOut& centers,
                   const Column<float>& radii, std::size_t threads) {
    with_bounds(bounds, [&](const auto& each) {
        return world_spheres({each, matrices(models)}, {points(centers), strided(radii)},
                             on_threads(threads));
    });
}

} // namespace

void bind_sizes(nb::module_& core) {
    const nb::arg any;
    const auto optional = nb::arg().none();
    core.def("screen_sizes", measure_sizes, any, any, optional, any, without_gil);
    core.def("nearest_w", measure_nearness, any, any, optional, any, without_gil);
    core.def("cull_by_size", keep_large, any, any, optional, any, any, without_gil);
    core.def("cull_meshlets", keep_meshlets, without_gil);
    core.def("world_boxes", place_boxes, without_gil);
    core.def("world_spheres", place_spheres, without_gil);
}

} // namespace frusta::python
