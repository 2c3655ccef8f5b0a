// Kernels that move points by the times at which a rolling shutter sees them.
//
// They know nothing of lenses. A point's time follows from its pixel, and its pixel from its time,
// so a search takes turns between these kernels and the lens's own. Time is kept as a *phase*, from
// -1 at the image's first instant to 1 at its last.
//
// Nothing here is fused, so both kinds of arithmetic give the same bits.
#pragma once

#include "kernels/common/arrays.hpp"

#include <frusta/detail/prepared_lens.hpp>

namespace frusta::detail {

/// The phase of (x, y) is `per_x * x + per_y * y + at_origin`, held within -1 and 1.
struct PixelPhases {
    float per_x, per_y, at_origin;
};

/// At the time `t = middle + half * phase`, a point is shifted by `before * t`, turned by
/// `spin * t`, which is at most a radian, and then shifted by `after * t`.
struct Drift {
    float middle, half;
    float before[3];
    float spin[3];
    float after[3];
};

/// The Taylor series of sin(a) / a and of (1 - cos(a)) / (a * a), in a * a.
constexpr float spin_sine_terms[] = {1, -1 / 6.0f, 1 / 120.0f, -1 / 5040.0f, 1 / 362880.0f};
constexpr float spin_versine_terms[] = {1 / 2.0f, -1 / 24.0f, 1 / 720.0f, -1 / 40320.0f,
                                        1 / 3628800.0f};

/// The secant method, on the *miss*: the phase of a point's pixel, less the phase that was tried.
/// Each point settles on its own, so its result does not depend on the others.
struct PhaseSearch {
    static constexpr std::size_t most = 64;
    static constexpr int most_rounds = 12;

    /// A point settles with a step this short, which is still taken, unless it is this far off.
    static constexpr float last_step = 0x1p-12f;
    static constexpr float accepted_miss = 0x1p-8f;
    /// Over a shorter step a slope is mostly rounding. A flatter one would lead too far.
    static constexpr float least_baseline = 0x1p-15f;
    static constexpr float least_slope = 0x1p-5f;
    static constexpr float largest_miss = 4;
    /// A coordinate with these bits or more counts as no pixel: 2^60, and beyond it NaN.
    static constexpr std::int32_t no_pixel_bits = 0x5D800000;
    /// The `last_phase` of a point that has had no pixel yet.
    static constexpr float no_phase = 2;

    alignas(cache_line) float x[most]; ///< In the camera's frame at time 0.
    alignas(cache_line) float y[most];
    alignas(cache_line) float z[most];
    alignas(cache_line) float phase[most]; ///< To be tried next.
    alignas(cache_line) float last_phase[most];
    alignas(cache_line) float last_miss[most];
    /// How many more tries may give no pixel. It starts at 3, and is 0 once a point has settled.
    alignas(cache_line) float lives[most];
};

struct ShutterKernels {
    void (*begin)(const CameraFrame& frame, const Arrays& in, std::size_t count, PhaseSearch& out);
    /// Moves each point as the phase of its (x, y) says.
    void (*move)(const Drift& drift, const PixelPhases& phases, const float* x, const float* y,
                 const Arrays& in, std::size_t count, const OutputArrays& out);
    /// Takes the pixels that the points have at their phases, or NaN, and chooses the next phases.
    /// Returns whether all have settled.
    bool (*step)(const PixelPhases& phases, const float* x, const float* y, std::size_t count,
                 PhaseSearch& search);
};

} // namespace frusta::detail
