// A batch of points from the camera's frame to the ideal plane, by the steps of
// reference_families.hpp.
#pragma once

#include "kernels/calibrated/simd_warp.hpp"
#include "kernels/calibrated/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

FRUSTA_INLINE MaybePlanar through_pinhole(const Quad& p, Floats aside, Mask lanes) {
    Floats least_z = xsimd::max(Floats(least_lens_slope) * aside, Floats(smallest_w));
    Floats inv_z = Isa::divide(Floats(1.0f), xsimd::max(p.z, least_z));
    return {{p.x * inv_z, p.y * inv_z}, lanes & (least_z <= p.z)};
}

/// The even and the odd terms are summed apart, so that neither waits for the other.
template <class Math>
FRUSTA_INLINE Floats arctangent_series(Floats square) {
    Floats fourth = square * square;
    Floats rest = Math::mul_add(horner<Math>(arctangent_even_terms, fourth), square,
                                horner<Math>(arctangent_odd_terms, fourth));
    return Math::mul_add(rest, square, Floats(1.0f));
}

/// `p` has been rescaled, and `square` is its squared distance from the axis.
template <class Math>
FRUSTA_INLINE MaybePlanar through_fisheye(const Quad& p, Floats square, Mask lanes) {
    Floats aside = Isa::sqrt(square);
    Floats along = xsimd::abs(p.z);
    Mask sideways = along < aside;
    // Only a point at the camera itself has legs as short as this.
    Floats least_leg(0x1p-10f);
    Floats inv_larger = Isa::divide(Floats(1.0f), xsimd::max(aside, xsimd::max(along, least_leg)));
    Floats ratio = xsimd::select(sideways, p.z, aside) * inv_larger;
    Floats series = arctangent_series<Math>(ratio * ratio);
    Floats angle_per_aside =
        xsimd::select(sideways, Math::mul_add(-ratio, series, Floats(half_turn / 2)), series) *
        inv_larger;
    Mask rear = p.z <= -aside;
    if (any_lane(rear)) {
        Mask aimed = Floats(least_rear_square) <= square;
        Floats angle = Math::mul_add(-ratio, series, Floats(half_turn));
        angle_per_aside =
            xsimd::select(rear, Isa::divide(angle, or_one(aimed, aside)), angle_per_aside);
        lanes = lanes & (aimed | ~rear);
    }
    return {{p.x * angle_per_aside, p.y * angle_per_aside}, lanes};
}

template <class Math>
FRUSTA_INLINE MaybePlanar through_bent_fisheye(const BentAngle& bent, const Quad& p, Mask lanes) {
    MaybePlanar even = through_fisheye<Math>({p.x, p.y, p.z * Floats(bent.z_scale), p.w},
                                             squared_length<Math>({p.x, p.y}), lanes);
    Floats square = squared_length<Math>(even.point);
    Mask exist = even.exist & (square < Floats(bent.last_angle * bent.last_angle));
    Floats scale = horner<Math>(bent.terms, or_zero(exist, square));
    return {{even.point.x * scale, even.point.y * scale}, exist};
}

FRUSTA_INLINE Floats root_or_zero(Floats values) {
    return Isa::sqrt(or_zero(Floats(0.0f) < values, values));
}

template <class Math>
FRUSTA_INLINE MaybePlanar through_unified(const UnifiedLens& lens, const Quad& p, Mask lanes) {
    Floats zero(0.0f);
    Floats square = squared_length<Math>({p.x, p.y});
    Floats z = p.z;
    if (lens.shift != 0) {
        Floats distance = Isa::sqrt(Math::mul_add(z, z, square));
        lanes = lanes & (zero < Math::mul_add(Floats(lens.shift), z, distance));
        z = Math::mul_add(Floats(lens.shift), distance, z);
    }
    Floats radicand = Math::mul_add(z, z, Floats(lens.squash) * square);
    Floats root = root_or_zero(radicand);
    Floats divisor = Math::mul_add(Floats(lens.of_root), root, Floats(lens.of_z) * z);
    Floats growth = Math::mul_add(Floats(lens.of_z), root, Floats(lens.of_root) * z);
    lanes =
        (lanes & (zero < radicand)) & ((Floats(least_unified_divisor) < divisor) & (zero < growth));
    Floats inverse = Isa::divide(Floats(1.0f), or_one(lanes, divisor));
    return {{p.x * inverse, p.y * inverse}, lanes};
}

template <class Math>
FRUSTA_INLINE Floats angle_from(Floats ahead, Floats aside) {
    Floats zero(0.0f);
    Floats larger = xsimd::max(xsimd::abs(ahead), xsimd::abs(aside));
    Floats ratio = Isa::divide(xsimd::min(xsimd::abs(ahead), xsimd::abs(aside)),
                               or_one(zero < larger, larger));
    Floats angle = ratio * arctangent_series<Math>(ratio * ratio);
    angle = xsimd::select(xsimd::abs(ahead) < larger, Floats(half_turn / 2) - angle, angle);
    angle = xsimd::select(ahead < zero, Floats(half_turn) - angle, angle);
    return xsimd::select(aside < zero, -angle, angle);
}

template <class Math>
FRUSTA_INLINE Floats azimuth_near(float middle, Floats azimuth) {
    Floats turns =
        Math::mul_add(azimuth - Floats(middle), Floats(0.5f / half_turn), Floats(rounder)) -
        Floats(rounder);
    return Math::mul_add(turns, Floats(-2 * half_turn), azimuth);
}

template <class Math>
FRUSTA_INLINE Planar through_sphere(const SphereRanges& ranges, const Quad& given) {
    Quad p = ranges.z_is_up ? Quad{-given.y, -given.z, given.x, given.w} : given;
    const auto within = [&](std::size_t which, Floats angle) {
        Floats first(ranges.first[which]);
        Floats last(ranges.last[which]);
        angle = xsimd::select(angle < first, first, angle);
        return xsimd::select(last < angle, last, angle);
    };
    return {within(0, azimuth_near<Math>(ranges.middle, angle_from<Math>(p.z, p.x))),
            within(1, angle_from<Math>(Isa::sqrt(squared_length<Math>({p.x, p.z})), p.y))};
}

/// The families after the fisheye. All loops call this one copy, so a family multiplies none.
template <class Math>
FRUSTA_KERNEL void through_other_family(const PreparedLens& lens, const Quad& p,
                                        MaybePlanar& ideal) {
    if (lens.family == LensFamily::bent_fisheye) {
        ideal = through_bent_fisheye<Math>(lens.bent, p, ideal.exist);
    } else if (lens.family == LensFamily::unified) {
        ideal = through_unified<Math>(lens.unified, p, ideal.exist);
    } else {
        ideal.point = through_sphere<Math>(lens.sphere, p);
    }
}

} // namespace frusta::detail::FRUSTA_ISA
