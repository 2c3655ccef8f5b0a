// Reference kernels for levels of detail.
#include "kernels/bounds/reference_bounds.hpp"
#include "kernels/lod/table.hpp"

namespace frusta::detail::reference {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// A sphere as the eye sees it.
struct Sighting {
    float line[3];
    float radius;
};

template <class Math>
Sighting sighting_of(const Viewpoint& view, const OneBound& bound) {
    Sighting seen = {{}, bound.radius};
    float half[3];
    for (std::size_t k = 0; k < 3; ++k) {
        const float center =
            bound.is_sphere ? bound.low[k] : 0.5f * bound.high[k] + 0.5f * bound.low[k];
        half[k] = bound.is_sphere ? 0 : 0.5f * bound.high[k] - 0.5f * bound.low[k];
        seen.line[k] = (center * view.spread - view.eye[k]) - view.eye_rest[k];
    }
    if (!bound.is_sphere) {
        seen.radius = std::sqrt(sum_of_products<Math>(half, half, 0));
    }
    return seen;
}

// The tangent of the angle that a sphere's radius spans is that radius over the length of a line
// from the eye that just touches the sphere.
template <class Math>
void sizes(const Viewpoint& view, const BoundsSource& in, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) {
        const Sighting seen = sighting_of<Math>(view, bound_at(in, i));
        const float reach = seen.radius * view.spread;
        const float square = sum_of_products<Math>(seen.line, seen.line, 0) - reach * reach;
        out[i] = std::isfinite(square) && square > 0
                     ? view.pixels_per_radius * (seen.radius / std::sqrt(square))
                     : endless;
    }
}

template <class Math>
void least_of_row(const float* row, const BoundsSource& in, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) {
        const OneBound bound = bound_at(in, i);
        float corner[3];
        for (std::size_t k = 0; k < 3; ++k) {
            corner[k] = row[k] < 0 ? bound.high[k] : bound.low[k];
        }
        const float at_corner = sum_of_products<Math>(row, corner, row[3]);
        const float least = bound.is_sphere ? at_corner - row[4] * bound.radius : at_corner;
        out[i] = std::isfinite(magnitude_of(bound)) && std::isfinite(least) ? least : -endless;
    }
}

std::size_t keep_at_least(float least, const float* pixels, const std::uint32_t* in_view,
                          std::size_t count, const KeptList& out) {
    return list_those(count, out,
                      [&](std::size_t i) { return in_view[i] != 0 && pixels[i] >= least; });
}

// A meshlet faces away if every line of sight to its sphere is within a right angle of every normal
// in its cone. This is the test on the sphere that meshoptimizer documents, with a margin.
template <class Math>
std::size_t keep_facing(const Viewpoint& view, const BoundsSource& spheres,
                        const NormalCones& cones, const std::uint32_t* in_view, std::size_t count,
                        const KeptList& out) {
    return list_those(count, out, [&](std::size_t i) {
        const Sighting seen = sighting_of<Math>(view, bound_at(spheres, i));
        const float axis[] = {cones.axes.x[i], cones.axes.y[i], cones.axes.z[i]};
        const float distance = std::sqrt(sum_of_products<Math>(seen.line, seen.line, 0));
        const float limit = Math::mul_add(cones.cutoffs[i] + cone_margin, distance,
                                          seen.radius * (view.spread * (1 + cone_margin)));
        const bool faces_away = limit < sum_of_products<Math>(seen.line, axis, 0);
        return in_view[i] != 0 && !faces_away;
    });
}

template <class Math>
constexpr LodKernels table = {
    .sizes = sizes<Math>,
    .least_of_row = least_of_row<Math>,
    .keep_at_least = keep_at_least,
    .keep_facing = keep_facing<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(LodKernels)
