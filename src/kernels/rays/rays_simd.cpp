// Batches of pixels back through a real lens, by the steps of reference.cpp.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_writers.hpp"
#include "kernels/rays/simd_depths.hpp"
#include "kernels/rays/simd_families.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math>
class Sensor {
public:
    /// `lens` has fx, fy, skew, cx and cy.
    template <class Lens>
    FRUSTA_INLINE explicit Sensor(const Lens& lens)
        : inv_fx_(1 / lens.fx), inv_fy_(1 / lens.fy), skew_(lens.skew), cx_(lens.cx), cy_(lens.cy) {
    }

    FRUSTA_INLINE Planar at(Floats x, Floats y) const {
        Floats down = (y - cy_) * inv_fy_;
        return {(x - Math::mul_add(skew_, down, cx_)) * inv_fx_, down};
    }

private:
    Floats inv_fx_, inv_fy_, skew_, cx_, cy_;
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

template <class Math>
FRUSTA_INLINE MaybePlanar across_rings(const LensRings& rings, const Planar& start, Planar end,
                                       Mask lanes) {
    for (std::size_t i = 0; i < rings.count; ++i) {
        const LensRing& ring = rings.each[i];
        Floats square = squared_length<Math>(end);
        Mask caught = in_ring(ring, square);
        if (any_lane(caught)) {
            Floats edge = xsimd::select(squared_length<Math>(start) < square,
                                        Floats(ring.to * (1 + UnwarpLimits::ring_clearance)),
                                        Floats(ring.from * (1 - UnwarpLimits::ring_clearance)));
            Floats scale = or_one(caught, Isa::sqrt(Isa::divide(edge, or_one(caught, square))));
            end = {end.x * scale, end.y * scale};
        }
    }
    for (std::size_t i = 0; i < rings.count; ++i) {
        lanes = lanes & ~in_ring(rings.each[i], squared_length<Math>(end));
    }
    return {end, lanes};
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
        MaybePlanar moved = across_rings<Math>(
            warp.field.rings, best,
            {Math::mul_add(share, step.x, best.x), Math::mul_add(share, step.y, best.y)},
            searching);
        Floats square = squared_length<Math>(moved.point);
        MaybePlanar trial = only(moved.exist & (square < Floats(warp.field.outer)), moved.point);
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
    if (lens.turned) [[unlikely]] {
        const auto& [right, down] = lens.turn;
        Planar back = {Floats(right[0]) * p.point.x + Floats(down[0]) * p.point.y,
                       Floats(right[1]) * p.point.x + Floats(down[1]) * p.point.y};
        p = only(p.exist & is_moderate(back), back);
    }
    if (lens.tilted) {
        p = untilted<Math>(lens.tilt, p);
    }
    if (lens.warp.bends) {
        return unwarped<Math>(lens.warp, p);
    }
    return only(p.exist & (squared_length<Math>(p.point) < Floats(lens.warp.field.outer)), p.point);
}

template <class Math>
FRUSTA_KERNEL void find_rays(const PreparedLens& lens, const RayForm& form, const float* x,
                             const float* y, std::size_t count, const OutputArrays& out) {
    Sensor<Math> sensor(lens);
    for_each_partial(0, count, [&](Partial batch) {
        MaybePlanar ideal = ideal_of_sensed<Math>(lens, sensor.at(batch.load(x), batch.load(y)));
        Quad ray = direction_of_ideal<Math>(lens, ideal);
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

FRUSTA_KERNEL void write_end_of_row(Partial batch, OutputArrays out, LiftedLayout layout,
                                    Quad points) {
    layout == LiftedLayout::packed ? write_packed<3>(batch, out.x, points, false)
                                   : write_arrays(batch, out, points);
}

enum class RaySource { table, run, unturned_run };

/// Along a run only the ray's x changes, and the compiler takes the rest out of the loop.
template <class Math, class Value, RaySource source>
FRUSTA_KERNEL void lift_values(const LiftFrame& shared_frame, const RaysAndDepths& in,
                               std::size_t count, const OutputArrays& arrays, LiftedLayout layout) {
    // Copies, because the compiler must assume that the stores change the originals.
    LiftFrame frame = shared_frame;
    Arrays rays = in.rays;
    const std::byte* depths = in.depths;
    OutputArrays out = {arrays.x, arrays.y, arrays.z, nullptr};
    Sensor<Math> sensor(in.run);
    Floats row(in.run.y);
    Floats first_columns = Floats(in.run.x) + xsimd::to_float(lane_numbers());
    Floats columns = first_columns;
    const std::size_t rows = in.rows;
    const std::size_t row_stride = in.row_stride_bytes;

    // With the sign bit turned over, a signed comparison serves for an unsigned one.
    constexpr std::uint32_t sign = 0x80000000;
    Ints bias(static_cast<std::int32_t>(sign - frame.limits.least));
    Ints least(static_cast<std::int32_t>(frame.limits.least));
    Ints last(static_cast<std::int32_t>(sign + frame.limits.spread));

    const auto near_camera = [&](auto batch) {
        Floats along = load_depths<Value>(batch, depths) * Floats(frame.scale);
        Floats range = along;
        Planar ray = sensor.at(columns, row);
        Floats ray_z(1.0f);
        columns = columns + Floats(static_cast<float>(width));
        if constexpr (source == RaySource::table) {
            ray = {batch.load(rays.x), batch.load(rays.y)};
            ray_z = rays.z != nullptr ? batch.load(rays.z) : ray_z;
            range = along = frame.length == RayLength::unit_z ? along * ray_z : along;
            if (frame.limits.range != LimitedRange::depth) [[unlikely]] {
                range = along *
                        (frame.limits.range == LimitedRange::ray_z
                             ? ray_z
                             : Isa::sqrt(Math::mul_add(ray_z, ray_z, squared_length<Math>(ray))));
            }
        }
        constexpr bool is_plainest = source == RaySource::unturned_run && sizeof(Value) == 2;
        along = nan_where(
            as_mask(is_plainest ? as_ints(range) < least : last < as_ints(range) + bias), along);
        if constexpr (source == RaySource::unturned_run) {
            return Quad{Math::mul_add(ray.x, along, Floats(frame.position[0])),
                        Math::mul_add(ray.y, along, Floats(frame.position[1])),
                        along + Floats(frame.position[2]), along};
        }
        const auto world = [&](std::size_t axis) {
            const float* turn = frame.rotation[axis];
            Floats direction =
                Math::mul_add(Floats(turn[0]), ray.x,
                              Math::mul_add(Floats(turn[1]), ray.y, Floats(turn[2]) * ray_z));
            return Math::mul_add(direction, along, Floats(frame.position[axis]));
        };
        return Quad{world(0), world(1), world(2), along};
    };
    const auto lifted = [&](auto batch) {
        Quad p = near_camera(batch);
        if (source != RaySource::unturned_run && frame.has_coarse_position) {
            p.x = p.x + Floats(frame.coarse_position[0]);
            p.y = p.y + Floats(frame.coarse_position[1]);
            p.z = p.z + Floats(frame.coarse_position[2]);
        }
        return p;
    };
    constexpr std::size_t ahead = 4 * vertices_ahead;
    const std::size_t whole = whole_batches_of(count);
    const std::size_t step = layout == LiftedLayout::packed ? 3 * count : count;
    for (std::size_t done = 0; done < rows; ++done) {
        if (done != 0) {
            depths += row_stride;
            row = row + Floats(1.0f);
            columns = first_columns;
            out = {out.x + step, out.y + count, out.z + count, nullptr};
            if constexpr (source == RaySource::table) {
                rays = {rays.x + count, rays.y + count,
                        rays.z != nullptr ? rays.z + count : nullptr, nullptr};
            }
        }
        Whole batch = {0};
        if (layout == LiftedLayout::packed) {
            for (; batch.first < whole; batch.first += width) {
                if (frame.outputs_prefetched) {
                    prefetch_rows(reinterpret_cast<std::byte*>(out.x), packed_stride,
                                  batch.first + ahead);
                }
                write_packed<3>(batch, out.x, lifted(batch), false);
            }
        } else {
            for (; batch.first < whole; batch.first += width) {
                if (frame.outputs_prefetched) {
                    prefetch(out.x + batch.first, ahead * sizeof(float));
                    prefetch(out.y + batch.first, ahead * sizeof(float));
                    prefetch(out.z + batch.first, ahead * sizeof(float));
                }
                write_arrays(batch, out, lifted(batch));
            }
        }
        if (whole < count) [[unlikely]] {
            const Partial rest = {whole, count - whole};
            write_end_of_row(rest, out, layout, lifted(rest));
        }
    }
}

template <class Math>
void lift(const LiftFrame& frame, const RaysAndDepths& in, std::size_t count,
          const OutputArrays& out, LiftedLayout layout) {
    const auto loop_for = [&]<class Value>(Value) {
        if (in.rays.x != nullptr) {
            return lift_values<Math, Value, RaySource::table>;
        }
        return frame.turns ? lift_values<Math, Value, RaySource::run>
                           : lift_values<Math, Value, RaySource::unturned_run>;
    };
    (in.format == Format::uint16 ? loop_for(std::uint16_t{}) : loop_for(float{}))(frame, in, count,
                                                                                  out, layout);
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
