// A batch of points from the camera's frame to pixels, by the steps of reference.cpp.
#pragma once

#include "kernels/calibrated/simd_families.hpp"

namespace frusta::detail::FRUSTA_ISA {

/// The commonest families of lenses are worked out in the loops themselves.
enum class LensPath { pinhole, fisheye, other };

/// The first half of the way, which is all that depends on the family of lens.
struct IdealPoints {
    MaybePlanar ideal;
    Floats depth;
    Floats range; ///< What the near and far limits apply to.
    Mask valid;
};

template <class Math, LensPath path>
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
    if constexpr (path == LensPath::pinhole) {
        return {through_pinhole(p, aside, valid), depth, p.z, valid};
    } else {
        Mask lanes = valid & (Floats(smallest_w) <= magnitude);
        if constexpr (path == LensPath::fisheye) {
            return {through_fisheye<Math>(small(), square(), lanes), depth, distance, valid};
        } else {
            MaybePlanar ideal = {{p.x, p.y}, lanes};
            through_other_family<Math>(lens, small(), ideal);
            return {ideal, depth, distance, valid};
        }
    }
}

template <class Math>
FRUSTA_INLINE IdealPoints ideal_points_of_any(const PreparedLens& lens, const Quad& p) {
    if (lens.family == LensFamily::pinhole) {
        return ideal_points<Math, LensPath::pinhole>(lens, p);
    }
    if (lens.family == LensFamily::fisheye) [[likely]] {
        return ideal_points<Math, LensPath::fisheye>(lens, p);
    }
    return ideal_points<Math, LensPath::other>(lens, p);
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
