// Boxes, spheres and objects, as pairs of arrays.
#pragma once

#include "arrays.hpp"

#include <frusta/objects.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

namespace frusta::python {

using BoxesIn = std::pair<PointsIn, PointsIn>;
using SpheresIn = std::pair<PointsIn, Column<const float>>;
using BoundsIn = std::variant<BoxesIn, SpheresIn>;
using ModelsIn = std::optional<MatricesIn>;

/// Calls `use` with the Boxes or the Spheres, and checks its result.
template <class Use>
auto with_bounds(const BoundsIn& bounds, const Use& use) {
    if (const auto* boxes = std::get_if<BoxesIn>(&bounds)) {
        return checked(use(Boxes{positions(boxes->first), positions(boxes->second)}));
    }
    const auto& [centers, radii] = std::get<SpheresIn>(bounds);
    return checked(use(Spheres{positions(centers), strided(radii)}));
}

/// The same, but with Objects if there are models.
template <class Use>
auto with_objects(const BoundsIn& bounds, const ModelsIn& models, const Use& use) {
    return with_bounds(bounds, [&](const auto& each) {
        return models ? use(Objects(each, matrices(*models))) : use(each);
    });
}

} // namespace frusta::python
