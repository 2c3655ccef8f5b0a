// A batch of points of the ideal plane to directions, by the steps of reference_families.hpp.
#pragma once

#include "kernels/calibrated/simd_families.hpp"
#include "kernels/rays/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

struct SincAndCosine {
    Floats sinc, cosine;
};

template <class Math>
FRUSTA_INLINE SincAndCosine of_squared_angle(Floats square) {
    Floats half_squared = square * Floats(0.25f);
    Floats sinc = horner<Math>(sinc_terms, half_squared);
    return {sinc * horner<Math>(cosine_terms, half_squared),
            Math::mul_add(Floats(-2.0f) * half_squared, sinc * sinc, Floats(1.0f))};
}

/// A lane stops changing when its own search ends, so its neighbours cannot affect it.
template <class Math>
FRUSTA_INLINE Planar unbent(const BentAngle& bent, const Planar& ideal) {
    float slopes[BentAngle::size];
    for (std::size_t i = 0; i < BentAngle::size; ++i) {
        slopes[i] = static_cast<float>(2 * i + 1) * bent.terms[i];
    }
    Floats radius = Isa::sqrt(squared_length<Math>(ideal));
    Mask off_axis = Floats(0.0f) < radius;
    Mask searching = off_axis;
    Floats low(0.0f);
    Floats high(bent.last_angle);
    Floats angle(0.0f);
    for (int trial = 0; trial < UnwarpLimits::most_trials && any_lane(searching); ++trial) {
        Floats miss = Math::mul_add(angle, horner<Math>(bent.terms, angle * angle), -radius);
        Mask too_far = Floats(0.0f) < miss;
        high = xsimd::select(too_far, angle, high);
        low = xsimd::select(too_far, low, angle);
        Floats slope = horner<Math>(slopes, angle * angle);
        Floats guess =
            angle - Isa::divide(miss, xsimd::max(slope, Floats(UnwarpLimits::least_determinant)));
        Mask settled = xsimd::abs(guess - angle) <= Floats(UnwarpLimits::settled_angle) * angle;
        Floats next = xsimd::select(settled | ((low < guess) & (guess < high)), guess,
                                    (low + high) * Floats(0.5f));
        Mask ends = settled | (next == angle);
        angle = xsimd::select(searching, next, angle);
        searching = searching & ~ends;
    }
    Floats scale = Isa::divide(angle, or_one(off_axis, radius));
    return {ideal.x * scale, ideal.y * scale};
}

template <class Math>
FRUSTA_INLINE Quad unified_direction(const UnifiedLens& lens, const Planar& ideal) {
    const float a = lens.of_root;
    const float c = lens.of_z;
    Floats one(1.0f);
    Floats square = squared_length<Math>(ideal);
    Floats squashed = Floats(lens.squash) * square;
    Floats divisor = Math::mul_add(
        Floats(a), root_or_zero(Math::mul_add(Floats((c - a) * (c + a)), squashed, one)),
        Floats(c));
    Floats z = Isa::divide(Math::mul_add(Floats(-a * a), squashed, one),
                           xsimd::max(divisor, Floats(least_unified_divisor)));
    if (lens.shift == 0) {
        return {ideal.x, ideal.y, z, one};
    }
    const float xi = lens.shift;
    Floats root = root_or_zero(Math::mul_add(z, z, Floats((1 - xi) * (1 + xi)) * square));
    Floats scale = Isa::divide(Math::mul_add(Floats(xi), z, root), Math::mul_add(z, z, square));
    return {ideal.x * scale, ideal.y * scale, Math::mul_add(scale, z, Floats(-xi)), one};
}

/// Lanes that have no direction are taken out of `ideal.exist`.
template <class Math>
FRUSTA_INLINE Quad direction_of_ideal(const PreparedLens& lens, MaybePlanar& ideal) {
    Planar p = ideal.point;
    Floats one(1.0f);
    if (lens.family == LensFamily::pinhole) {
        return {p.x, p.y, one, one};
    }
    if (lens.family == LensFamily::unified) {
        return unified_direction<Math>(lens.unified, p);
    }
    if (lens.family == LensFamily::spherical) {
        ideal.exist = ideal.exist & (xsimd::abs(p.y) <= Floats(largest_elevation));
        p = {azimuth_near<Math>(0, p.x), or_zero(ideal.exist, p.y)};
        SincAndCosine around = of_squared_angle<Math>(p.x * p.x);
        SincAndCosine down = of_squared_angle<Math>(p.y * p.y);
        Quad ray = {p.x * around.sinc * down.cosine, p.y * down.sinc, around.cosine * down.cosine,
                    one};
        return lens.sphere.z_is_up ? Quad{ray.z, -ray.x, -ray.y, one} : ray;
    }
    Floats scale = one;
    if (lens.family == LensFamily::bent_fisheye) {
        p = unbent<Math>(lens.bent, p);
        scale = Floats(lens.bent.z_scale);
    }
    SincAndCosine angle = of_squared_angle<Math>(squared_length<Math>(p));
    return {p.x * angle.sinc * scale, p.y * angle.sinc * scale, angle.cosine, one};
}

} // namespace frusta::detail::FRUSTA_ISA
