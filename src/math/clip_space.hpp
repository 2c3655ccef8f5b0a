// The clip space that all kernels work in, whatever the caller's conventions: y grows toward the
// top of the picture, and depth runs from 0 to 1. It is called standard clip space.
//
// Plain data only: the kernels of every instruction set include this.
#pragma once

#include <frusta/detail/prepared.hpp>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "frusta's guarantees do not hold under fast-math: build it with -fno-fast-math"
#endif
#if defined(_M_FP_CONTRACT) && !defined(__clang__)
#error "frusta's unfused arithmetic would be fused: build it without /fp:contract"
#endif
#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "frusta's guarantees do not hold in x87 arithmetic: build it with -msse2 -mfpmath=sse"
#endif

namespace frusta::detail {

/// A smaller w is `flag::behind`: its reciprocal could overflow.
constexpr float smallest_w = 0x1p-126f;
/// Clip magnitudes must sum to less, or the vertex is `flag::invalid`: 1 / w could be denormal.
constexpr float clip_limit = 0x1p126f;

/// Where the sides of the view lie, once a margin or a guard band has widened it.
/// A point is inside if `|x| <= sides.x * w`, and likewise for y. The viewport's own sides are
/// at 1.
struct SideLimits {
    float x;
    float y;
    /// For the visible points. If not 0, those that land on the viewport's right edge, or on its
    /// greater y, are left out. None does whose |x| and |y| are at most this times w.
    float clear_of_edges = 0;
};

/// What takes a caller's matrix to standard clip space.
struct ClipConversion {
    double y_sign;
    bool halve_depth; ///< From -1..1 to 0..1.
    bool unit_depth;  ///< The viewport leaves depth as it is, so shapes apply.
};

/// The z row may differ by this much, relatively, from `z_per_w` times the w row. That is one
/// rounding, which the bound on the error has room for.
constexpr double shape_tolerance = 0x1p-24;

} // namespace frusta::detail
