// Reference culling of boxes and spheres.
#include "kernels/common/reference.hpp"
#include "kernels/bounds/table.hpp"

#include <frusta/containment.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail::reference {
namespace {

template <class Math>
Containment containment_of(const Volume& volume, const BoundsArrays& in, std::size_t i) {
    const bool sphere = in.radii != nullptr;
    const Arrays& upper = sphere ? in.low : in.high;
    const float low[] = {in.low.x[i], in.low.y[i], in.low.z[i]};
    const float high[] = {upper.x[i], upper.y[i], upper.z[i]};
    const float radius = sphere ? std::abs(in.radii[i]) : 0;

    float magnitude = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::isnan(low[axis]) || std::isnan(high[axis])) {
            return Containment::crossing;
        }
        magnitude = std::max({magnitude, std::abs(low[axis]), std::abs(high[axis])});
    }
    magnitude += radius;
    const float doubt = Volume::tolerance * magnitude;

    bool inside = magnitude <= volume.largest_inside;
    for (const Halfspace& side : volume.sides) {
        // The distances of the volume's innermost and outermost points.
        float most = side.outer;
        float least = side.inner;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float normal = side.normal[axis];
            most = Math::mul_add(normal, normal < 0 ? low[axis] : high[axis], most);
            least = Math::mul_add(normal, normal < 0 ? high[axis] : low[axis], least);
        }
        if (sphere) {
            most = Math::mul_add(side.normal_length, radius, most);
            least = Math::mul_add(-side.normal_length, radius, least);
        }
        if (most < -doubt) {
            return Containment::outside;
        }
        inside = inside && least > doubt;
    }
    return inside ? Containment::inside : Containment::crossing;
}

template <class Math>
void classify(const Volume& volume, const BoundsArrays& in, std::size_t count, std::uint8_t* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = static_cast<std::uint8_t>(containment_of<Math>(volume, in, i));
    }
}

template <class Math>
std::size_t keep_bounds(const Volume& volume, const BoundsArrays& in, std::size_t count,
                        const KeptList& out) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (containment_of<Math>(volume, in, i) != Containment::outside) {
            append(out, kept, i);
        }
    }
    return kept;
}

template <class Math>
constexpr BoundsKernels table = {
    .classify = classify<Math>,
    .keep_bounds = keep_bounds<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(BoundsKernels)
