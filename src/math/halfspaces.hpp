// The six sides of a matrix's view volume. The matrix leads to standard clip space.
//
// Each side is a sum or a difference of two of its rows: the method of Gribb and Hartmann.
#pragma once

#include "math/clip_space.hpp"

#include <frusta/mat4.hpp>
#include <frusta/plane.hpp>

#include <array>

namespace frusta::detail {

/// Left, right, bottom, top, near, far.
std::array<Plane, 6> planes_of(const Mat4& to_clip, bool reversed_depth) noexcept;

inline bool is_at_infinity(const Plane& plane) {
    return plane.normal.x == 0 && plane.normal.y == 0 && plane.normal.z == 0;
}

/// The sides with room for every rounding, in the culling kernels and in projection alike.
Volume volume_of(const Mat4& to_clip, SideLimits sides) noexcept;

/// A plane with room for the roundings of the culling kernels alone.
Halfspace halfspace_of(const Plane& plane) noexcept;

} // namespace frusta::detail
