// A batch of points from the camera's frame to pixels, by the steps of reference.cpp.
#pragma once

#include "kernels/calibrated/simd_warp.hpp"
#include "kernels/calibrated/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

enum class LensKind { pinhole, fisheye };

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
    Floats least_leg(0.25f);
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

/// The first half of the way, which is all that depends on the kind of lens.
struct IdealPoints {
    MaybePlanar ideal;
    Floats depth;
    Floats range; ///< What the near and far limits apply to.
    Mask valid;
};

template <class Math, LensKind kind>
FRUSTA_INLINE IdealPoints ideal_points(const PreparedLens& lens, const Quad& p) {
    Floats aside = xsimd::abs(p.x) + xsimd::abs(p.y);
    Floats magnitude = aside + xsimd::abs(p.z);
    Mask valid = magnitude < Floats(clip_limit);

    Ints exponent = as_ints(magnitude) & Ints(0x7F800000);
    Floats shrink = as_floats(Ints(0x7F000000) - exponent);
    const auto small = [&] { return Quad{p.x * shrink, p.y * shrink, p.z * shrink, p.w}; };
    const auto square = [&] { return squared_length<Math>({small().x, small().y}); };
    Floats distance = magnitude; // As good as any, where no limit applies to it.
    if (lens.needs_distance) {
        distance = Isa::sqrt(Math::mul_add(small().z, small().z, square())) * as_floats(exponent);
    }
    Floats depth = lens.depth_is_distance ? distance : p.z;
    if constexpr (kind == LensKind::fisheye) {
        Mask lanes = valid & (Floats(smallest_w) <= magnitude);
        return {through_fisheye<Math>(small(), square(), lanes), depth, distance, valid};
    } else {
        return {through_pinhole(p, aside, valid), depth, p.z, valid};
    }
}

/// Points have no pixel from the squared radius `limit` on, which is at most the field's.
template <class Math>
FRUSTA_INLINE MaybePlanar pixel_of_ideal(const PreparedLens& lens, Planar p, float limit) {
    Floats square = squared_length<Math>(p);
    Mask exist = square < Floats(limit);
    if (lens.warp.bends) {
        square = xsimd::min(square, Floats(limit));
        const LensRings& rings = lens.warp.field.rings;
        for (std::size_t i = 0; i < rings.count; ++i)
            [[unlikely]] {
                exist = exist & ~in_ring(rings.each[i], square);
                square = or_zero(exist, square);
            }
        WarpAt<Math> warp(lens.warp, p, square);
        exist = warp.in_field(exist);
        p = warp.warped();
    }
    if (lens.tilted) {
        const SensorTilt& tilt = lens.tilt;
        Floats w =
            Math::mul_add(Floats(tilt.wx), p.x, Math::mul_add(Floats(tilt.wy), p.y, Floats(1.0f)));
        exist = exist & (Floats(least_tilt_divisor) < w);
        Floats inv_w = Isa::divide(Floats(1.0f), xsimd::max(w, Floats(least_tilt_divisor)));
        p = {Floats(tilt.xx) * p.x * inv_w,
             Math::mul_add(Floats(tilt.yx), p.x, Floats(tilt.yy) * p.y) * inv_w};
    }
    if (lens.turned) [[unlikely]] {
        const auto& [right, down] = lens.turn;
        p = {Floats(right[0]) * p.x + Floats(right[1]) * p.y,
             Floats(down[0]) * p.x + Floats(down[1]) * p.y};
    }
    return {{Math::mul_add(Floats(lens.fx), p.x,
                           Math::mul_add(Floats(lens.skew), p.y, Floats(lens.cx))),
             Math::mul_add(Floats(lens.fy), p.y, Floats(lens.cy))},
            exist};
}

} // namespace frusta::detail::FRUSTA_ISA
