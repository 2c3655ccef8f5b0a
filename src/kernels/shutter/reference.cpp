// The time at which a rolling shutter sees one point, and where that point then is.
#include "kernels/common/reference.hpp"
#include "kernels/shutter/table.hpp"

namespace frusta::detail::reference {
namespace {

struct Triple {
    float x, y, z;
};

Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Triple plus_times(const Triple& p, const Triple& step, float factor) {
    return {p.x + step.x * factor, p.y + step.y * factor, p.z + step.z * factor};
}

Triple triple_of(const float (&values)[3]) {
    return {values[0], values[1], values[2]};
}

float series(const float (&terms)[5], float at) {
    return (((terms[4] * at + terms[3]) * at + terms[2]) * at + terms[1]) * at + terms[0];
}

/// NaN gives `-limit`.
float held_within(float value, float limit) {
    return std::fmin(value > -limit ? value : -limit, limit);
}

float unbounded_phase(const PixelPhases& phases, float x, float y) {
    return phases.per_x * x + phases.per_y * y + phases.at_origin;
}

void begin(const CameraFrame& frame, const Arrays& in, std::size_t count, PhaseSearch& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const Triple p = {in.x[i] - frame.origin[0], in.y[i] - frame.origin[1],
                          in.z[i] - frame.origin[2]};
        const auto times = [&](const float* row) {
            return row[0] * p.x + row[3] + row[1] * p.y + row[2] * p.z;
        };
        out.x[i] = times(frame.rows[0]);
        out.y[i] = times(frame.rows[1]);
        out.z[i] = times(frame.rows[2]);
        out.phase[i] = 0;
        out.last_phase[i] = PhaseSearch::no_phase;
        out.last_miss[i] = 0;
        out.lives[i] = 3;
    }
}

void move(const Drift& drift, const PixelPhases& phases, const float* x, const float* y,
          const Arrays& in, std::size_t count, const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const float time =
            drift.half * held_within(unbounded_phase(phases, x[i], y[i]), 1) + drift.middle;
        const Triple turn = {drift.spin[0] * time, drift.spin[1] * time, drift.spin[2] * time};
        const float square = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
        const Triple p = plus_times({in.x[i], in.y[i], in.z[i]}, triple_of(drift.before), time);
        const Triple aside = cross(turn, p);
        // The small terms are summed first, so that the point is rounded once more, and not thrice.
        Triple shift = {drift.after[0] * time, drift.after[1] * time, drift.after[2] * time};
        shift = plus_times(shift, aside, series(spin_sine_terms, square));
        shift = plus_times(shift, cross(turn, aside), series(spin_versine_terms, square));
        out.x[i] = p.x + shift.x;
        out.y[i] = p.y + shift.y;
        out.z[i] = p.z + shift.z;
    }
}

/// Goes back halfway to where the point had a pixel. If it has had none, both ends of the readout
/// are tried. A point that runs out of lives stays at a phase where it has no pixel.
void retreat(PhaseSearch& search, std::size_t i) {
    float& phase = search.phase[i];
    const float lives = search.lives[i] -= 1;
    if (search.last_phase[i] == PhaseSearch::no_phase) {
        phase = lives == 2 ? -1 : lives;
    } else if (lives != 0) {
        phase = 0.5f * (phase + search.last_phase[i]);
    }
}

void advance(PhaseSearch& search, std::size_t i, float phase_of_pixel) {
    const float phase = search.phase[i];
    const float miss = held_within(phase_of_pixel - phase, PhaseSearch::largest_miss);
    const bool has_last = search.last_phase[i] != PhaseSearch::no_phase;
    const float run = phase - search.last_phase[i];
    const float fall = search.last_miss[i] - miss;
    const bool has_slope = has_last && PhaseSearch::least_baseline <= std::abs(run) &&
                           PhaseSearch::least_slope * std::abs(run) <= std::abs(fall);
    const float aim = phase + miss * (has_slope ? run : 1) / (has_slope ? fall : 1);
    // Beyond the image, only the end of the readout that the miss points to agrees with its pixel.
    const bool is_beyond = 1 < std::abs(aim);
    const float next = is_beyond ? (0 < miss ? 1.0f : -1.0f) : aim;
    if (has_last && std::abs(next - phase) <= PhaseSearch::last_step &&
        (is_beyond || std::abs(miss) <= PhaseSearch::accepted_miss)) {
        search.lives[i] = 0;
    }
    search.last_phase[i] = phase;
    search.last_miss[i] = miss;
    search.phase[i] = next;
}

bool step(const PixelPhases& phases, const float* x, const float* y, std::size_t count,
          PhaseSearch& search) {
    const auto is_pixel = [](float value) {
        return std::bit_cast<std::int32_t>(std::abs(value)) < PhaseSearch::no_pixel_bits;
    };
    bool settled = true;
    for (std::size_t i = 0; i < count; ++i) {
        if (search.lives[i] == 0) {
            continue;
        }
        if (is_pixel(x[i]) && is_pixel(y[i])) {
            advance(search, i, unbounded_phase(phases, x[i], y[i]));
        } else {
            retreat(search, i);
        }
        settled = settled && search.lives[i] == 0;
    }
    return settled;
}

template <class Math>
constexpr ShutterKernels table = {.begin = begin, .move = move, .step = step};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(ShutterKernels)
