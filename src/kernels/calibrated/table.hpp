// Kernels that take points through a real lens.
#pragma once

#include "kernels/common/arrays.hpp"

#include <frusta/detail/prepared_lens.hpp>

namespace frusta::detail {

/// With s = q * q, atan(q) / q is `1 + s * odd(s * s) + s * s * even(s * s)`, for q up to 1. It is
/// a minimax fit, whose relative error of 2^-25.8 is below a float's rounding.
constexpr float arctangent_odd_terms[] = {-0.333331527f, -0.142110552f, -0.0755221344f,
                                          -0.016367923f};
constexpr float arctangent_even_terms[] = {0.199937728f, 0.106660042f, 0.0432118519f,
                                           0.00292069109f};
constexpr float half_turn = 3.14159265f;
/// Adding this to a small float, and taking it off again, rounds it to a whole number.
constexpr float rounder = 0x1.8p23f;

/// No pinhole sees a point whose |x| + |y|, times this, is above its z.
constexpr float least_lens_slope = 0x1p-13f;
/// Behind a fisheye, a point whose squared sine is less has no direction from the centre.
constexpr float least_rear_square = 0x1p-60f;
/// A unified lens sees no rescaled point with a smaller divisor, which rounding would swamp.
constexpr float least_unified_divisor = 0x1p-14f;
/// A window whose slope is below this may hold even what lies straight behind the camera.
constexpr float all_round_slope = -0x1p20f;
/// A tilted sensor's horizon is where its divisor falls to this.
constexpr float least_tilt_divisor = 0x1p-20f;

/// Points in the camera's frame that may be visible, and their numbers.
struct LensCandidates {
    static constexpr std::size_t most = 256;
    static constexpr std::size_t room = most + floats_per_line; ///< And for a register more.

    alignas(cache_line) float x[room];
    alignas(cache_line) float y[room];
    alignas(cache_line) float z[room];
    alignas(cache_line) std::uint32_t index[room];
};

/// At most `LensCandidates::most` points, to be numbered from `first`.
struct LensBlock {
    std::size_t count;
    std::uint32_t first;
};

/// Any array may be null. All `room` elements may be written. Kept ones beyond are only counted.
struct SeenArrays {
    float* x;
    float* y;
    float* depth;
    float* inv_depth;
    std::uint32_t* index;
    std::size_t room;
};

// Keeping the visible points takes two steps, so that the lens is worked out only for the few that
// lie ahead of it, and with every lane in use. The first step may keep as many more as it likes.
struct CalibratedKernels {
    Summary (*project)(const CameraFrame& frame, const PreparedLens& lens, const Arrays& in,
                       std::size_t count, const ScreenArrays& out);
    /// `slope` is a LensWindow's. These return how many points they kept.
    std::size_t (*find_candidates)(const CameraFrame& frame, float slope, const Arrays& in,
                                   const LensBlock& block, LensCandidates& out);
    std::size_t (*find_interleaved_candidates)(const CameraFrame& frame, float slope,
                                               const Interleaved& in, const LensBlock& block,
                                               LensCandidates& out);
    /// It may change the candidates. While it computes, it asks the cache for as many of the
    /// `upcoming` points, which it does not read.
    std::size_t (*keep_visible)(const PreparedLens& lens, LensCandidates& in, std::size_t count,
                                const Interleaved& upcoming, const SeenArrays& out);
};

} // namespace frusta::detail
