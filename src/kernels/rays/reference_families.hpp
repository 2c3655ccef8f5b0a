// The first step of each family of lenses, backward: from the ideal plane to a direction.
#pragma once

#include "kernels/calibrated/reference_families.hpp"
#include "kernels/rays/table.hpp"

namespace frusta::detail::reference {

/// The sine of an angle over that angle, and its cosine.
struct SincAndCosine {
    float sinc, cosine;
};

/// By the double-angle formulas, so that the series need only reach a right angle.
template <class Math>
SincAndCosine of_squared_angle(float square) {
    const float half_squared = square * 0.25f;
    const float sinc = horner<Math>(sinc_terms, half_squared);
    return {sinc * horner<Math>(cosine_terms, half_squared),
            Math::mul_add(-2 * half_squared, sinc * sinc, 1)};
}

template <class Math>
Spatial fisheye_direction(const Planar& ideal) {
    const SincAndCosine angle = of_squared_angle<Math>(squared_length<Math>(ideal));
    return {ideal.x * angle.sinc, ideal.y * angle.sinc, angle.cosine};
}

/// Newton's method, which halves the bracket instead of leaving it.
template <class Math>
float unbent_angle(const BentAngle& bent, float radius) {
    float slopes[BentAngle::size];
    for (std::size_t i = 0; i < BentAngle::size; ++i) {
        slopes[i] = static_cast<float>(2 * i + 1) * bent.terms[i];
    }
    float low = 0;
    float high = bent.last_angle;
    float angle = 0;
    for (int trial = 0; trial < UnwarpLimits::most_trials; ++trial) {
        const float miss = Math::mul_add(angle, horner<Math>(bent.terms, angle * angle), -radius);
        (miss > 0 ? high : low) = angle;
        const float slope = horner<Math>(slopes, angle * angle);
        const float guess = angle - miss / std::max(slope, UnwarpLimits::least_determinant);
        const bool settled = std::abs(guess - angle) <= UnwarpLimits::settled_angle * angle;
        const float next = settled || (low < guess && guess < high) ? guess : (low + high) * 0.5f;
        if (settled || next == angle) {
            return next;
        }
        angle = next;
    }
    return angle;
}

template <class Math>
Spatial bent_fisheye_direction(const BentAngle& bent, const Planar& ideal) {
    const float radius = std::sqrt(squared_length<Math>(ideal));
    const float scale = radius > 0 ? unbent_angle<Math>(bent, radius) / radius : 0;
    const Spatial ray = fisheye_direction<Math>({ideal.x * scale, ideal.y * scale});
    return {ray.x * bent.z_scale, ray.y * bent.z_scale, ray.z};
}

template <class Math>
Spatial unified_direction(const UnifiedLens& lens, const Planar& ideal) {
    const auto root_of = [](float value) { return std::sqrt(value > 0 ? value : 0); };
    const float a = lens.of_root;
    const float c = lens.of_z;
    const float square = squared_length<Math>(ideal);
    const float squashed = lens.squash * square;
    const float divisor =
        Math::mul_add(a, root_of(Math::mul_add((c - a) * (c + a), squashed, 1)), c);
    const float z = Math::mul_add(-a * a, squashed, 1) / std::max(divisor, least_unified_divisor);
    if (lens.shift == 0) {
        return {ideal.x, ideal.y, z};
    }
    const float xi = lens.shift;
    const float root = root_of(Math::mul_add(z, z, (1 - xi) * (1 + xi) * square));
    const float scale = Math::mul_add(xi, z, root) / Math::mul_add(z, z, square);
    return {ideal.x * scale, ideal.y * scale, Math::mul_add(scale, z, -xi)};
}

template <class Math>
std::optional<Spatial> sphere_direction(const SphereRanges& ranges, const Planar& ideal) {
    if (std::abs(ideal.y) > largest_elevation) {
        return std::nullopt;
    }
    const float azimuth = azimuth_near<Math>(0, ideal.x);
    const SincAndCosine around = of_squared_angle<Math>(azimuth * azimuth);
    const SincAndCosine down = of_squared_angle<Math>(ideal.y * ideal.y);
    const Spatial ray = {azimuth * around.sinc * down.cosine, ideal.y * down.sinc,
                         around.cosine * down.cosine};
    return ranges.z_is_up ? Spatial{ray.z, -ray.x, -ray.y} : ray;
}

/// Of any length.
template <class Math>
std::optional<Spatial> direction_of_ideal(const PreparedLens& lens, const Planar& ideal) {
    switch (lens.family) {
    case LensFamily::pinhole:
        return Spatial{ideal.x, ideal.y, 1};
    case LensFamily::fisheye:
        return fisheye_direction<Math>(ideal);
    case LensFamily::bent_fisheye:
        return bent_fisheye_direction<Math>(lens.bent, ideal);
    case LensFamily::unified:
        return unified_direction<Math>(lens.unified, ideal);
    case LensFamily::spherical:
        break;
    }
    return sphere_direction<Math>(lens.sphere, ideal);
}

} // namespace frusta::detail::reference
