// The first step of each family of lenses, for one point: from the camera's frame to the ideal
// plane. But for a pinhole, the point has been rescaled, so that its largest part is about 1.
#pragma once

#include "kernels/calibrated/reference_warp.hpp"
#include "kernels/calibrated/table.hpp"

#include <optional>

namespace frusta::detail::reference {

inline std::optional<Planar> through_pinhole(const Spatial& p) {
    if (p.z < smallest_w || p.z < least_lens_slope * (std::abs(p.x) + std::abs(p.y))) {
        return std::nullopt;
    }
    const float inv_z = 1 / p.z;
    return Planar{p.x * inv_z, p.y * inv_z};
}

template <class Math>
float arctangent_series(float square) {
    const float fourth = square * square;
    const float rest = Math::mul_add(horner<Math>(arctangent_even_terms, fourth), square,
                                     horner<Math>(arctangent_odd_terms, fourth));
    return Math::mul_add(rest, square, 1);
}

/// The arctangent is taken of the smaller leg over the larger. Near the axis, dividing the angle by
/// the distance from the axis then cancels, and needs no special case.
template <class Math>
std::optional<Planar> through_fisheye(const Spatial& p) {
    const float square = squared_length<Math>({p.x, p.y});
    if (p.z <= 0 && square < least_rear_square) {
        return std::nullopt;
    }
    const float aside = std::sqrt(square);
    const bool sideways = aside > std::abs(p.z);
    const float inv_larger = 1 / (sideways ? aside : std::abs(p.z));
    const float ratio = (sideways ? p.z : aside) * inv_larger;
    const float series = arctangent_series<Math>(ratio * ratio);
    float angle_per_aside = series * inv_larger;
    if (sideways) {
        angle_per_aside = Math::mul_add(-ratio, series, half_turn / 2) * inv_larger;
    } else if (p.z < 0) {
        angle_per_aside = Math::mul_add(-ratio, series, half_turn) / aside;
    }
    return Planar{p.x * angle_per_aside, p.y * angle_per_aside};
}

template <class Math>
std::optional<Planar> through_bent_fisheye(const BentAngle& bent, const Spatial& p) {
    const std::optional<Planar> even = through_fisheye<Math>({p.x, p.y, p.z * bent.z_scale});
    if (!even || squared_length<Math>(*even) >= bent.last_angle * bent.last_angle) {
        return std::nullopt;
    }
    const float scale = horner<Math>(bent.terms, squared_length<Math>(*even));
    return Planar{even->x * scale, even->y * scale};
}

template <class Math>
std::optional<Planar> through_unified(const UnifiedLens& lens, const Spatial& p) {
    const float square = squared_length<Math>({p.x, p.y});
    float z = p.z;
    if (lens.shift != 0) {
        const float distance = std::sqrt(Math::mul_add(z, z, square));
        if (Math::mul_add(lens.shift, z, distance) <= 0) {
            return std::nullopt;
        }
        z = Math::mul_add(lens.shift, distance, z);
    }
    const float radicand = Math::mul_add(z, z, lens.squash * square);
    if (radicand <= 0) {
        return std::nullopt;
    }
    const float root = std::sqrt(radicand);
    const float divisor = Math::mul_add(lens.of_root, root, lens.of_z * z);
    const float growth = Math::mul_add(lens.of_z, root, lens.of_root * z); // 0 at the fold.
    if (divisor <= least_unified_divisor || growth <= 0) {
        return std::nullopt;
    }
    const float inverse = 1 / divisor;
    return Planar{p.x * inverse, p.y * inverse};
}

/// `atan2(aside, ahead)`, and 0 if both are.
template <class Math>
float angle_from(float ahead, float aside) {
    const float larger = std::max(std::abs(ahead), std::abs(aside));
    const float ratio = std::min(std::abs(ahead), std::abs(aside)) / (larger > 0 ? larger : 1);
    float angle = ratio * arctangent_series<Math>(ratio * ratio);
    angle = std::abs(aside) > std::abs(ahead) ? half_turn / 2 - angle : angle;
    angle = ahead < 0 ? half_turn - angle : angle;
    return aside < 0 ? -angle : angle;
}

/// The same direction, within half a turn of `middle`.
template <class Math>
float azimuth_near(float middle, float azimuth) {
    const float turns = Math::mul_add(azimuth - middle, 0.5f / half_turn, rounder) - rounder;
    return Math::mul_add(turns, -2 * half_turn, azimuth);
}

template <class Math>
Planar through_sphere(const SphereRanges& ranges, const Spatial& given) {
    const Spatial p = ranges.z_is_up ? Spatial{-given.y, -given.z, given.x} : given;
    const auto within = [&](std::size_t which, float angle) {
        angle = angle < ranges.first[which] ? ranges.first[which] : angle;
        return ranges.last[which] < angle ? ranges.last[which] : angle;
    };
    return {within(0, azimuth_near<Math>(ranges.middle, angle_from<Math>(p.z, p.x))),
            within(1, angle_from<Math>(std::sqrt(squared_length<Math>({p.x, p.z})), p.y))};
}

template <class Math>
std::optional<Planar> ideal_point(const PreparedLens& lens, const Spatial& p,
                                  const Spatial& rescaled) {
    switch (lens.family) {
    case LensFamily::pinhole:
        return through_pinhole(p);
    case LensFamily::fisheye:
        return through_fisheye<Math>(rescaled);
    case LensFamily::bent_fisheye:
        return through_bent_fisheye<Math>(lens.bent, rescaled);
    case LensFamily::unified:
        return through_unified<Math>(lens.unified, rescaled);
    case LensFamily::spherical:
        break;
    }
    return through_sphere<Math>(lens.sphere, rescaled);
}

} // namespace frusta::detail::reference
