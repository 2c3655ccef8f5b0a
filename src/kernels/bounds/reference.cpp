// Reference culling of boxes, spheres and points.
#include "kernels/bounds/reference_bounds.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
Containment class_of_bound(const SideList& volume, const OneBound& bound) {
    return containment_of<Math>(volume, bound, magnitude_of(bound));
}

template <class Math>
Containment class_of_point(const SideList& volume, const Arrays& in, std::size_t i) {
    const OneBound point = bound_at(BoundsArrays{in, in, nullptr}, i);
    return std::isfinite(magnitude_of(point)) ? class_of_bound<Math>(volume, point)
                                              : Containment::outside;
}

template <class Math>
void classify(const SideList& volume, const BoundsArrays& in, std::size_t count,
              std::uint8_t* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = static_cast<std::uint8_t>(class_of_bound<Math>(volume, bound_at(in, i)));
    }
}

template <class Math>
void classify_points(const SideList& volume, const Arrays& in, std::size_t count,
                     std::uint8_t* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = static_cast<std::uint8_t>(class_of_point<Math>(volume, in, i));
    }
}

template <class Math>
std::size_t keep_bounds(const SideList& volume, const BoundsSource& in, std::size_t count,
                        const KeptList& out) {
    return list_those(count, out, [&](std::size_t i) {
        return class_of_bound<Math>(volume, bound_at(in, i)) != Containment::outside;
    });
}

template <class Math>
std::size_t keep_points(const SideList& volume, const Arrays& in, std::size_t count,
                        const KeptList& out) {
    return list_those(count, out, [&](std::size_t i) {
        return class_of_point<Math>(volume, in, i) != Containment::outside;
    });
}

template <class Math>
void mark_views(const ViewList& views, const BoundsSource& in, std::size_t count,
                std::uint32_t* masks) {
    for (std::size_t i = 0; i < count; ++i) {
        const OneBound bound = bound_at(in, i);
        masks[i] = mask_of_views(views, [&](const SideList& view) {
            return class_of_bound<Math>(view, bound) != Containment::outside;
        });
    }
}

template <class Math>
constexpr BoundsKernels table = {
    .classify = classify<Math>,
    .classify_points = classify_points<Math>,
    .keep_bounds = keep_bounds<Math>,
    .keep_points = keep_points<Math>,
    .mark_views = mark_views<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(BoundsKernels)
