// The loops that move points by their times, by the steps of reference.cpp.
#include "kernels/common/simd.hpp"
#include "kernels/shutter/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

struct Triple {
    Floats x, y, z;
};

FRUSTA_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

FRUSTA_INLINE Triple plus_times(const Triple& p, const Triple& step, Floats factor) {
    return {p.x + step.x * factor, p.y + step.y * factor, p.z + step.z * factor};
}

FRUSTA_INLINE Triple scaled(const float (&values)[3], Floats factor) {
    return {Floats(values[0]) * factor, Floats(values[1]) * factor, Floats(values[2]) * factor};
}

FRUSTA_INLINE Floats series(const float (&terms)[5], Floats at) {
    Floats sum = (Floats(terms[4]) * at + Floats(terms[3])) * at + Floats(terms[2]);
    return (sum * at + Floats(terms[1])) * at + Floats(terms[0]);
}

/// NaN gives `-limit`.
FRUSTA_INLINE Floats held_within(Floats value, float limit) {
    return xsimd::min(xsimd::select(Floats(-limit) < value, value, Floats(-limit)), Floats(limit));
}

FRUSTA_INLINE Floats unbounded_phase(const PixelPhases& phases, Floats x, Floats y) {
    return Floats(phases.per_x) * x + Floats(phases.per_y) * y + Floats(phases.at_origin);
}

/// The spare lanes of the last batch repeat the last point, here and in `step`.
FRUSTA_KERNEL void begin(const CameraFrame& frame, const Arrays& in, std::size_t count,
                         PhaseSearch& out) {
    for_each_partial(0, count, [&](Partial part) {
        Triple p = {part.load(in.x) - Floats(frame.origin[0]),
                    part.load(in.y) - Floats(frame.origin[1]),
                    part.load(in.z) - Floats(frame.origin[2])};
        const auto times = [&](const float* row) {
            return Floats(row[0]) * p.x + Floats(row[3]) + Floats(row[1]) * p.y +
                   Floats(row[2]) * p.z;
        };
        Whole batch{part.first};
        batch.store(out.x, times(frame.rows[0]));
        batch.store(out.y, times(frame.rows[1]));
        batch.store(out.z, times(frame.rows[2]));
        batch.store(out.phase, Floats(0.0f));
        batch.store(out.last_phase, Floats(PhaseSearch::no_phase));
        batch.store(out.last_miss, Floats(0.0f));
        batch.store(out.lives, Floats(3.0f));
    });
}

FRUSTA_KERNEL void move(const Drift& drift, const PixelPhases& phases, const float* x,
                        const float* y, const Arrays& in, std::size_t count,
                        const OutputArrays& out) {
    for_each_batch(count, [&](auto batch) {
        Floats phase = held_within(unbounded_phase(phases, batch.load(x), batch.load(y)), 1);
        Floats time = Floats(drift.half) * phase + Floats(drift.middle);
        Triple turn = scaled(drift.spin, time);
        Floats square = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
        Triple before = scaled(drift.before, time);
        Triple p = {batch.load(in.x) + before.x, batch.load(in.y) + before.y,
                    batch.load(in.z) + before.z};
        Triple aside = cross(turn, p);
        Triple shift =
            plus_times(scaled(drift.after, time), aside, series(spin_sine_terms, square));
        shift = plus_times(shift, cross(turn, aside), series(spin_versine_terms, square));
        batch.store(out.x, p.x + shift.x);
        batch.store(out.y, p.y + shift.y);
        batch.store(out.z, p.z + shift.z);
    });
}

FRUSTA_INLINE Mask is_pixel(Floats value) {
    return as_mask(as_ints(xsimd::abs(value)) < Ints(PhaseSearch::no_pixel_bits));
}

FRUSTA_KERNEL bool step(const PixelPhases& phases, const float* x, const float* y,
                        std::size_t count, PhaseSearch& search) {
    using xsimd::abs;
    using xsimd::select;
    unsigned unsettled = 0;
    for_each_partial(0, count, [&](Partial part) {
        Whole batch{part.first};
        Floats zero(0.0f);
        Floats one(1.0f);
        Floats lives = batch.load(search.lives);
        Mask alive = zero < lives;
        if (Isa::bits(alive) == 0) {
            return;
        }
        Floats u = part.load(x);
        Floats v = part.load(y);
        Mask seen = is_pixel(u) & is_pixel(v);
        Floats phase = batch.load(search.phase);
        Floats last_phase = batch.load(search.last_phase);
        Floats last_miss = batch.load(search.last_miss);
        Mask has_last = last_phase < Floats(PhaseSearch::no_phase);

        Floats miss = held_within(
            unbounded_phase(phases, select(seen, u, zero), select(seen, v, zero)) - phase,
            PhaseSearch::largest_miss);
        Floats run = phase - last_phase;
        Floats fall = last_miss - miss;
        Mask has_slope = has_last & (Floats(PhaseSearch::least_baseline) <= abs(run)) &
                         (Floats(PhaseSearch::least_slope) * abs(run) <= abs(fall));
        Floats aim =
            phase + Isa::divide(miss * select(has_slope, run, one), select(has_slope, fall, one));
        Mask is_beyond = one < abs(aim);
        Floats next = select(is_beyond, select(zero < miss, one, Floats(-1.0f)), aim);
        Mask settles = has_last & (abs(next - phase) <= Floats(PhaseSearch::last_step)) &
                       (is_beyond | (abs(miss) <= Floats(PhaseSearch::accepted_miss)));

        Floats fewer = lives - one;
        Floats retreat =
            select(has_last, select(zero < fewer, Floats(0.5f) * (phase + last_phase), phase),
                   select(one < fewer, Floats(-1.0f), fewer));

        lives = select(alive, select(seen, select(settles, zero, lives), fewer), zero);
        batch.store(search.phase, select(alive, select(seen, next, retreat), phase));
        batch.store(search.last_phase, select(seen, phase, last_phase));
        batch.store(search.last_miss, select(seen, miss, last_miss));
        batch.store(search.lives, lives);
        unsettled |= Isa::bits(zero < lives);
    });
    return unsettled == 0;
}

template <class Math>
constexpr ShutterKernels table = {.begin = begin, .move = move, .step = step};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(ShutterKernels)
