// The definition of where one box or sphere lies against a volume.
#pragma once

#include "kernels/bounds/table.hpp"
#include "kernels/common/reference.hpp"

#include <frusta/containment.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace frusta::detail::reference {

/// A box has a radius of 0. A sphere has its centre for both corners.
struct OneBound {
    float low[3];
    float high[3];
    float radius;
    bool is_sphere;
};

inline OneBound bound_at(const BoundsArrays& in, std::size_t i) {
    const bool sphere = in.radii != nullptr;
    const Arrays& upper = sphere ? in.low : in.high;
    return {{in.low.x[i], in.low.y[i], in.low.z[i]},
            {upper.x[i], upper.y[i], upper.z[i]},
            sphere ? std::abs(in.radii[i]) : 0,
            sphere};
}

inline OneBound bound_at(const BoundsSource& in, std::size_t i) {
    if (in.form == BoundsForm::box_arrays || in.form == BoundsForm::sphere_arrays) {
        return bound_at(in.arrays, i);
    }
    const auto at = [&](std::size_t k) {
        return read<float>(in.rows.first + i * in.rows.stride, k);
    };
    if (in.form == BoundsForm::sphere_rows) {
        return {{at(0), at(1), at(2)}, {at(0), at(1), at(2)}, std::abs(at(3)), true};
    }
    return {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, 0, false};
}

/// No coordinate of the bound is larger. Infinite if it holds a NaN.
inline float magnitude_of(const OneBound& bound) {
    float magnitude = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::isnan(bound.low[axis]) || std::isnan(bound.high[axis]) ||
            std::isnan(bound.radius)) {
            return std::numeric_limits<float>::infinity();
        }
        magnitude = std::max({magnitude, std::abs(bound.low[axis]), std::abs(bound.high[axis])});
    }
    return magnitude + bound.radius;
}

/// `start` plus the dot product of three floats with three.
template <class Math>
float sum_of_products(const float* a, const float* b, float start) {
    return Math::mul_add(a[2], b[2], Math::mul_add(a[1], b[1], Math::mul_add(a[0], b[0], start)));
}

template <class Math>
Containment containment_of(const SideList& volume, const OneBound& bound, float magnitude) {
    if (!std::isfinite(magnitude)) {
        return Containment::crossing;
    }
    const float doubt = Volume::tolerance * magnitude;
    bool inside = magnitude <= volume.largest_inside;
    for (std::size_t i = 0; i < volume.count; ++i) {
        const Halfspace& side = volume.sides[i];
        // The distances of the bound's innermost and outermost points.
        float most = side.outer;
        float least = side.inner;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float normal = side.normal[axis];
            most = Math::mul_add(normal, normal < 0 ? bound.low[axis] : bound.high[axis], most);
            least = Math::mul_add(normal, normal < 0 ? bound.high[axis] : bound.low[axis], least);
        }
        if (bound.is_sphere) {
            most = Math::mul_add(side.normal_length, bound.radius, most);
            least = Math::mul_add(-side.normal_length, bound.radius, least);
        }
        if (most < -doubt) {
            return Containment::outside;
        }
        inside = inside && least > doubt;
    }
    return inside ? Containment::inside : Containment::crossing;
}

/// Lists the i below `count` that `is_kept`, and returns how many.
template <class IsKept>
std::size_t list_those(std::size_t count, const KeptList& out, IsKept is_kept) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (is_kept(i)) {
            append(out, kept, i);
        }
    }
    return kept;
}

/// One bit for each view that `touches`.
template <class Touches>
std::uint32_t mask_of_views(const ViewList& views, Touches touches) {
    std::uint32_t mask = 0;
    for (std::size_t v = 0; v < views.count; ++v) {
        mask |= touches(views.views[v]) ? std::uint32_t{1} << v : 0;
    }
    return mask;
}

} // namespace frusta::detail::reference
