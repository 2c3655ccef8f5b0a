// Batches of pixels back through a real lens, by the steps of reference.cpp.
#include "kernels/calibrated/simd_warp.hpp"
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/rays/simd_depths.hpp"
#include "kernels/rays/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math>
class Sensor {
public:
    /// `lens` has fx, fy, skew, cx and cy.
    template <class Lens>
    FRUSTA_INLINE explicit Sensor(const Lens& lens)
        : inv_fx_(1 / lens.fx), inv_fy_(1 / lens.fy), minus_skew_(-lens.skew), cx_(lens.cx),
          cy_(lens.cy) {}

    FRUSTA_INLINE Planar at(Floats x, Floats y) const {
        Floats down = (y - cy_) * inv_fy_;
        return {Math::mul_add(minus_skew_, down, x - cx_) * inv_fx_, down};
    }

private:
    Floats inv_fx_, inv_fy_, minus_skew_, cx_, cy_;
};

FRUSTA_INLINE Planar chosen(Mask mask, const Planar& set, const Planar& clear) {
    return {xsimd::select(mask, set.x, clear.x), xsimd::select(mask, set.y, clear.y)};
}

FRUSTA_INLINE MaybePlanar only(Mask lanes, const Planar& p) {
    return {{or_zero(lanes, p.x), or_zero(lanes, p.y)}, lanes};
}

FRUSTA_INLINE Mask is_moderate(const Planar& p) {
    return xsimd::abs(p.x) + xsimd::abs(p.y) < Floats(UnwarpLimits::largest_target);
}

template <class Math>
FRUSTA_INLINE MaybePlanar untilted(const SensorTilt& tilt, const MaybePlanar& seen) {
    Floats x = seen.point.x * Floats(1 / tilt.xx);
    Floats y = Math::mul_add(Floats(-tilt.yx), x, seen.point.y) * Floats(1 / tilt.yy);
    Floats w = Math::mul_add(Floats(-tilt.wx), x, Math::mul_add(Floats(-tilt.wy), y, Floats(1.0f)));
    Mask exist = seen.exist & (Floats(least_tilt_divisor) < w);
    Floats inv_w = Isa::divide(Floats(1.0f), or_one(exist, w));
    Planar p = {x * inv_w, y * inv_w};
    return only(exist & is_moderate(p), p);
}

/// A lane stops changing when its own search ends, so its neighbours cannot affect it.
template <class Math>
FRUSTA_INLINE MaybePlanar unwarped(const LensWarp& warp, const MaybePlanar& target) {
    using Limits = UnwarpLimits;
    Floats size = squared_length<Math>(target.point);
    Planar best = {Floats(0.0f), Floats(0.0f)};
    Planar step = target.point;
    Floats miss = size;
    Floats share(1.0f);
    Mask searching = Floats(Limits::exact_miss) * size < miss;
    for (int count = 0; count < Limits::most_trials && any_lane(searching); ++count) {
        Planar moved = {Math::mul_add(share, step.x, best.x), Math::mul_add(share, step.y, best.y)};
        Floats square = squared_length<Math>(moved);
        MaybePlanar trial = only(searching & (square < Floats(warp.field.outer)), moved);
        WarpAt<Math> at(warp, trial.point, or_zero(trial.exist, square));
        Planar warped = at.warped();
        Planar gap = {target.point.x - warped.x, target.point.y - warped.y};
        Floats new_miss = squared_length<Math>(gap);
        auto j = at.jacobian();
        Mask nearer = at.in_field(trial.exist & (new_miss < miss) &
                                  (Floats(Limits::least_determinant) < j.determinant));

        Floats inverse = Isa::divide(Floats(1.0f), or_one(nearer, j.determinant));
        step = chosen(
            nearer,
            {(j.yy * gap.x - j.xy * gap.y) * inverse, (j.xx * gap.y - j.yx * gap.x) * inverse},
            step);
        best = chosen(nearer, trial.point, best);
        miss = xsimd::select(nearer, new_miss, miss);
        Mask may_retry =
            (Floats(Limits::settled_miss) * size < miss) & (Floats(Limits::least_share) < share);
        searching = searching & (nearer | may_retry) & (Floats(Limits::exact_miss) * size < miss);
        share = xsimd::select(nearer, xsimd::min(Floats(4.0f) * share, Floats(1.0f)),
                              share * Floats(0.5f));
    }
    return {best, target.exist & (miss <= Floats(Limits::accepted_miss) * size)};
}

template <class Math>
FRUSTA_INLINE MaybePlanar ideal_of_sensed(const PreparedLens& lens, const Planar& sensed) {
    MaybePlanar p = only(is_moderate(sensed), sensed);
    if (lens.tilted) {
        p = untilted<Math>(lens.tilt, p);
    }
    if (lens.warp.bends) {
        return unwarped<Math>(lens.warp, p);
    }
    return only(p.exist & (squared_length<Math>(p.point) < Floats(lens.warp.field.outer)), p.point);
}

template <class Math>
FRUSTA_INLINE Quad fisheye_direction(const Planar& ideal) {
    Floats half_squared = squared_length<Math>(ideal) * Floats(0.25f);
    Floats sinc = horner<Math>(sinc_terms, half_squared);
    Floats aside = sinc * horner<Math>(cosine_terms, half_squared);
    return {ideal.x * aside, ideal.y * aside,
            Math::mul_add(Floats(-2.0f) * half_squared, sinc * sinc, Floats(1.0f)), Floats(1.0f)};
}

template <class Math>
FRUSTA_KERNEL void find_rays(const PreparedLens& lens, const RayForm& form, const float* x,
                             const float* y, std::size_t count, const OutputArrays& out) {
    Sensor<Math> sensor(lens);
    for_each_partial(0, count, [&](Partial batch) {
        MaybePlanar ideal = ideal_of_sensed<Math>(lens, sensor.at(batch.load(x), batch.load(y)));
        Quad ray = {ideal.point.x, ideal.point.y, Floats(1.0f), Floats(1.0f)};
        if (lens.fisheye) {
            ray = fisheye_direction<Math>(ideal.point);
        }
        Floats length = xsimd::abs(ray.z);
        if (form.length == RayLength::unit) {
            ray = times_rows<Math>(form.rotation, ray.x, ray.y, ray.z);
            length = Isa::sqrt(Math::mul_add(ray.z, ray.z, squared_length<Math>({ray.x, ray.y})));
        }
        Mask exist = ideal.exist & (Floats(0.0f) < length);
        const auto put = [&](float* array, Floats values) {
            batch.store(array, xsimd::select(exist, Isa::divide(values, or_one(exist, length)),
                                             Floats(form.no_ray)));
        };
        put(out.x, ray.x);
        put(out.y, ray.y);
        put(out.z, ray.z);
    });
}

/// The loop is bound by memory, so the choices of rays and of layout are left inside it.
template <class Math, class Value>
FRUSTA_KERNEL void lift_values(const LiftFrame& shared_frame, const RaysAndDepths& shared_in,
                               std::size_t count, const OutputArrays& arrays, LiftedLayout layout) {
    // Copies, because the compiler must assume that the stores change the originals.
    LiftFrame frame = shared_frame;
    RaysAndDepths in = shared_in;
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    Sensor<Math> sensor(in.run);
    Floats columns = Floats(in.run.x) + xsimd::to_float(lane_numbers());
    for_each_batch(count, [&](auto batch) {
        Floats along = load_depths<Value>(batch, in.depths) * Floats(frame.scale);
        Planar ray = in.rays.x != nullptr ? Planar{batch.load(in.rays.x), batch.load(in.rays.y)}
                                          : sensor.at(columns, Floats(in.run.y));
        columns = columns + Floats(static_cast<float>(width));
        if (in.rays.z != nullptr && frame.length == RayLength::unit_z) {
            along = along * batch.load(in.rays.z);
        }
        Mask solid =
            as_mask(Ints(0) < as_ints(along)) & as_mask(as_ints(along) < Ints(hole_depth_bits));
        along = xsimd::select(solid, along, quiet_nans());
        Quad p = times_rows<Math>(frame.rows, ray.x * along, ray.y * along,
                                  in.rays.z != nullptr ? batch.load(in.rays.z) * along : along);
        p = {p.x + Floats(frame.offset[0]), p.y + Floats(frame.offset[1]),
             p.z + Floats(frame.offset[2]), p.w};
        if (layout == LiftedLayout::packed) {
            prefetch_rows(reinterpret_cast<std::byte*>(out.x + 3 * batch.first), packed_stride,
                          4 * vertices_ahead);
            write_packed(batch, out.x, p, false);
        } else {
            write_arrays(batch, out, p);
        }
    });
}

template <class Math>
void lift(const LiftFrame& frame, const RaysAndDepths& in, std::size_t count,
          const OutputArrays& out, LiftedLayout layout) {
    if (in.format == Format::uint16) {
        lift_values<Math, std::uint16_t>(frame, in, count, out, layout);
    } else {
        lift_values<Math, float>(frame, in, count, out, layout);
    }
}

FRUSTA_KERNEL std::size_t drop_holes(const Arrays& in, std::uint32_t first, std::size_t count,
                                     const SeenArrays& arrays) {
    PlanarReader reader(in);
    SeenArrays out = arrays;
    Compactor compactor(out.room);
    for_each_batch(count, [&](auto batch) {
        Quad p = reader.read(batch);
        Mask solid = as_mask((as_ints(p.x) & Ints(0x7FFFFFFF)) < Ints(0x7F800001));
        compactor.add(batch.live(Isa::bits(solid)), [&](auto append) {
            auto put = [&](float* array, Floats values) {
                if (array != nullptr) {
                    append(array, values);
                }
            };
            put(out.x, p.x);
            put(out.y, p.y);
            put(out.depth, p.z);
            put(reinterpret_cast<float*>(out.index), numbers_of(batch, first));
        });
    });
    return compactor.kept();
}

template <class Math>
constexpr RayKernels table = {
    .find_rays = find_rays<Math>,
    .lift = lift<Math>,
    .drop_holes = drop_holes,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(RayKernels)
