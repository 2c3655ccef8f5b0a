// The way back from one pixel. This defines the results.
#include "kernels/rays/reference_families.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace frusta::detail::reference {
namespace {

/// `lens` has fx, fy, skew, cx and cy.
template <class Math, class Lens>
Planar on_sensor(const Lens& lens, float x, float y) {
    const float down = (y - lens.cy) * (1 / lens.fy);
    return {(x - Math::mul_add(lens.skew, down, lens.cx)) * (1 / lens.fx), down};
}

template <class Math>
std::optional<Planar> untilted(const SensorTilt& tilt, const Planar& seen) {
    const float x = seen.x * (1 / tilt.xx);
    const float y = Math::mul_add(-tilt.yx, x, seen.y) * (1 / tilt.yy);
    const float w = Math::mul_add(-tilt.wx, x, Math::mul_add(-tilt.wy, y, 1));
    if (w <= least_tilt_divisor) {
        return std::nullopt;
    }
    const float inv_w = 1 / w;
    return Planar{x * inv_w, y * inv_w};
}

bool is_moderate(const Planar& p) {
    return std::abs(p.x) + std::abs(p.y) < UnwarpLimits::largest_target;
}

/// A step that would end in a ring goes on across it. Shorter ones could only creep up to its edge.
template <class Math>
Planar across_rings(const LensRings& rings, const Planar& start, Planar end) {
    for (std::size_t i = 0; i < rings.count; ++i) {
        const LensRing& ring = rings.each[i];
        const float square = squared_length<Math>(end);
        if (is_in_ring(ring, square)) {
            const float edge = squared_length<Math>(start) < square
                                   ? ring.to * (1 + UnwarpLimits::ring_clearance)
                                   : ring.from * (1 - UnwarpLimits::ring_clearance);
            const float scale = std::sqrt(edge / square);
            end = {end.x * scale, end.y * scale};
        }
    }
    return end;
}

/// Damped Newton's method, from the centre. A step is taken only if it ends in the field and nearer
/// to the target; otherwise a smaller share of it is tried. So it never finds a second solution
/// behind a fold, and it cannot diverge as the usual fixed-point iteration does in the corners.
template <class Math>
std::optional<Planar> unwarped(const LensWarp& warp, const Planar& target) {
    using Limits = UnwarpLimits;
    const float size = squared_length<Math>(target);
    Planar best = {0, 0};
    Planar step = target;
    float miss = size;
    float share = 1;
    const auto advance = [&] {
        const Planar trial = across_rings<Math>(
            warp.field.rings, best,
            {Math::mul_add(share, step.x, best.x), Math::mul_add(share, step.y, best.y)});
        if (!is_in_bounds(warp.field, squared_length<Math>(trial))) {
            return false;
        }
        const WarpAt<Math> at(warp, trial);
        const Planar gap = {target.x - at.warped().x, target.y - at.warped().y};
        const auto j = at.jacobian();
        if (!(squared_length<Math>(gap) < miss && j.determinant > Limits::least_determinant &&
              at.is_in_field())) {
            return false;
        }
        const float inverse = 1 / j.determinant;
        step = {(j.yy * gap.x - j.xy * gap.y) * inverse, (j.xx * gap.y - j.yx * gap.x) * inverse};
        best = trial;
        miss = squared_length<Math>(gap);
        return true;
    };
    for (int trial = 0; trial < Limits::most_trials && miss > Limits::exact_miss * size; ++trial) {
        if (advance()) {
            share = std::min(4 * share, 1.0f);
        } else if (miss > Limits::settled_miss * size && share > Limits::least_share) {
            share *= 0.5f;
        } else {
            break;
        }
    }
    return miss <= Limits::accepted_miss * size ? std::optional(best) : std::nullopt;
}

template <class Math>
std::optional<Planar> ideal_of_pixel(const PreparedLens& lens, float x, float y) {
    std::optional<Planar> p = on_sensor<Math>(lens, x, y);
    if (lens.turned && is_moderate(*p)) {
        const auto& [right, down] = lens.turn;
        p = Planar{right[0] * p->x + down[0] * p->y, right[1] * p->x + down[1] * p->y};
    }
    if (lens.tilted && is_moderate(*p)) {
        p = untilted<Math>(lens.tilt, *p);
    }
    if (!p || !is_moderate(*p)) {
        return std::nullopt;
    }
    if (lens.warp.bends) {
        return unwarped<Math>(lens.warp, *p);
    }
    return squared_length<Math>(*p) < lens.warp.field.outer ? p : std::nullopt;
}

template <class Math>
std::optional<Spatial> ray_of(const PreparedLens& lens, const RayForm& form, const Planar& ideal) {
    const std::optional<Spatial> direction = direction_of_ideal<Math>(lens, ideal);
    if (!direction) {
        return std::nullopt;
    }
    Spatial ray = *direction;
    float length = std::abs(ray.z);
    if (form.length == RayLength::unit) {
        ray = times_rows<Math>(form.rotation, ray);
        length = std::sqrt(Math::mul_add(ray.z, ray.z, squared_length<Math>({ray.x, ray.y})));
    }
    if (length == 0) {
        return std::nullopt;
    }
    return Spatial{ray.x / length, ray.y / length, ray.z / length};
}

template <class Math>
void find_rays(const PreparedLens& lens, const RayForm& form, const float* x, const float* y,
               std::size_t count, const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::optional<Planar> ideal = ideal_of_pixel<Math>(lens, x[i], y[i]);
        const Spatial ray = (ideal ? ray_of<Math>(lens, form, *ideal) : std::nullopt)
                                .value_or(Spatial{form.no_ray, form.no_ray, form.no_ray});
        out.x[i] = ray.x;
        out.y[i] = ray.y;
        out.z[i] = ray.z;
    }
}

template <class Math>
Spatial ray_at(const RaysAndDepths& in, std::size_t i, std::size_t column, std::size_t row) {
    if (in.rays.x == nullptr) {
        const Planar p = on_sensor<Math>(in.run, in.run.x + static_cast<float>(column),
                                         in.run.y + static_cast<float>(row));
        return {p.x, p.y, 1};
    }
    return {in.rays.x[i], in.rays.y[i], in.rays.z != nullptr ? in.rays.z[i] : 1};
}

template <class Math>
float range_of(const DepthLimits& limits, const Spatial& ray, float along) {
    if (limits.range == LimitedRange::ray_length) {
        return along * std::sqrt(Math::mul_add(ray.z, ray.z, squared_length<Math>({ray.x, ray.y})));
    }
    return limits.range == LimitedRange::ray_z ? along * ray.z : along;
}

template <class Math>
void lift(const LiftFrame& frame, const RaysAndDepths& in, std::size_t count,
          const OutputArrays& out, LiftedLayout layout) {
    const std::size_t step = layout == LiftedLayout::packed ? 3 : 1;
    for (std::size_t i = 0; i < count * in.rows; ++i) {
        const std::size_t column = i % count;
        const Spatial ray = ray_at<Math>(in, i, column, i / count);
        const std::byte* const depths = in.depths + i / count * in.row_stride_bytes;
        const float value = in.format == Format::uint16
                                ? static_cast<float>(read<std::uint16_t>(depths, column))
                                : read<float>(depths, column);
        // Behind a fisheye, it is a negative z that lies on the ray.
        const float along = value * frame.scale * (frame.length == RayLength::unit_z ? ray.z : 1);
        const auto bits = std::bit_cast<std::uint32_t>(range_of<Math>(frame.limits, ray, along));
        const bool hole = bits - frame.limits.least > frame.limits.spread || std::isnan(ray.x);
        const auto world = [&](std::size_t axis) {
            if (hole) {
                return std::numeric_limits<float>::quiet_NaN();
            }
            const float* row = frame.rotation[axis];
            const float unturned[] = {ray.x, ray.y, ray.z};
            const float direction =
                frame.turns || in.rays.x != nullptr
                    ? Math::mul_add(row[0], ray.x, Math::mul_add(row[1], ray.y, row[2] * ray.z))
                    : unturned[axis];
            const float fine = Math::mul_add(direction, along, frame.position[axis]);
            return frame.has_coarse_position ? fine + frame.coarse_position[axis] : fine;
        };
        out.x[i * step] = world(0);
        out.y[i * step] = world(1);
        out.z[i * step] = world(2);
    }
}

std::size_t drop_holes(const Arrays& in, std::uint32_t first, std::size_t count,
                       const SeenArrays& out) {
    std::size_t kept = 0;
    const auto put = [&](auto* array, auto value) {
        if (array != nullptr && kept < out.room) {
            array[kept] = value;
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::isnan(in.x[i])) {
            put(out.x, in.x[i]);
            put(out.y, in.y[i]);
            put(out.depth, in.z[i]);
            put(out.index, first + static_cast<std::uint32_t>(i));
            ++kept;
        }
    }
    return kept;
}

template <class Math>
constexpr RayKernels table = {
    .find_rays = find_rays<Math>,
    .lift = lift<Math>,
    .drop_holes = drop_holes,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(RayKernels)
