// From a caller's conventions and viewport to the constants of a Projection.
#pragma once

#include "math/clip_space.hpp"
#include "math/conventions.hpp"

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>
#include <frusta/viewport.hpp>

namespace frusta::detail {

/// Whether window coordinates can be taken back to clip space.
Error check_invertible(const Viewport& viewport, const Conventions& conventions) noexcept;

/// `window = normalized * scale + offset`, for standard clip coordinates.
struct AxisMap {
    double scale;
    double offset;
};

/// `axis` is 0 for x, 1 for y and 2 for depth.
AxisMap axis_map(const Viewport& viewport, const Conventions& conventions,
                 std::size_t axis) noexcept;

inline ClipConversion conversion_of(const Viewport& viewport, const Conventions& conventions) {
    const bool upright = (conventions.clip_y == YDirection::up) == (viewport.height > 0);
    return {.y_sign = upright ? 1.0 : -1.0,
            .halve_depth = conventions.depth_range == DepthRange::minus_one_to_one,
            .unit_depth = viewport.min_depth == 0 && viewport.max_depth == 1};
}

/// `matrix` with clip y toward the top of the picture, and clip depth from 0 to 1.
Mat4 in_standard_clip(const Mat4& matrix, const Viewport& viewport,
                      const Conventions& conventions) noexcept;

/// Sets the scales and offsets such that every visible vertex lands inside the viewport.
Error set_viewport(const Viewport& viewport, const Conventions& conventions,
                   Projection& out) noexcept;

/// A Projection that multiplies by `matrix`, divides, and adds `offset`.
Result<Projection> plain_projection(const Mat4& matrix, const Vec3& offset = {}) noexcept;

/// A matrix that takes depth in `column`, rescaled so that its w is +-(value - depth). That is
/// exactly zero at `depth`, in floats too, where rounding would leave a huge or negative distance.
Mat4 with_infinity_at(const Mat4& matrix, std::size_t column, double depth) noexcept;

/// How far `margin` pixels beyond the viewport's sides are, in clip space.
Result<SideLimits> side_limits_of(const Viewport& viewport, double margin) noexcept;

} // namespace frusta::detail
