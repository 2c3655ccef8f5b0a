#include "math/mapping.hpp"

#include "base/checks.hpp"
#include "math/standard_clip.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace frusta::detail {
namespace {

/// The two ends of one axis of a viewport, in order.
struct Interval {
    double low;
    double high;

    Interval(double a, double b) : low(std::min(a, b)), high(std::max(a, b)) {}

    bool holds(float value) const { return low <= value && value <= high; }

    /// The float nearest to `value`, or its neighbour if only that is inside.
    float nearest_float(double value) const {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        const auto nearest = static_cast<float>(value);
        const float neighbor = std::nextafter(nearest, nearest < low ? infinity : -infinity);
        return !holds(nearest) && holds(neighbor) ? neighbor : nearest;
    }
};

Interval interval_of(const Viewport& viewport, std::size_t axis) {
    if (axis == 2) {
        return {viewport.min_depth, viewport.max_depth};
    }
    return axis == 0 ? Interval{viewport.x, viewport.x + viewport.width}
                     : Interval{viewport.y, viewport.y + viewport.height};
}

/// The float nearest to `scale` among those that `fit`. Zero must fit, or is returned regardless.
template <class Fits>
float shrunk(double scale, Fits fits) {
    const auto wanted = static_cast<float>(scale);
    if (fits(wanted)) {
        return wanted;
    }
    // Far from the origin many ulps of the scale make one of the sum, so search, not step.
    const auto with_bits = [&](std::uint32_t bits) {
        return std::copysign(std::bit_cast<float>(bits), wanted);
    };
    std::uint32_t fitting = 0;
    auto too_large = std::bit_cast<std::uint32_t>(std::abs(wanted));
    while (too_large - fitting > 1) {
        const std::uint32_t middle = fitting + (too_large - fitting) / 2;
        (fits(with_bits(middle)) ? fitting : too_large) = middle;
    }
    return with_bits(fitting);
}

Error check_viewport(const Viewport& viewport) {
    for (const double edge :
         {viewport.x, viewport.x + viewport.width, viewport.y, viewport.y + viewport.height,
          viewport.min_depth, viewport.max_depth}) {
        if (!(std::abs(edge) <= 0x1p60)) {
            return Error::viewport_out_of_range;
        }
    }
    return unless(viewport.width > 0 && viewport.height != 0, Error::empty_viewport);
}

} // namespace

Error check_invertible(const Viewport& viewport, const Conventions& conventions) noexcept {
    return first_error(check_conventions(conventions), check_viewport(viewport),
                       unless(viewport.min_depth != viewport.max_depth, Error::empty_depth_range));
}

AxisMap axis_map(const Viewport& viewport, const Conventions& conventions,
                 std::size_t axis) noexcept {
    if (axis == 0) {
        return {viewport.width / 2, viewport.x + viewport.width / 2};
    }
    if (axis == 1) {
        const double upward = conventions.window_y == YDirection::up ? 1 : -1;
        return {upward * std::abs(viewport.height) / 2, viewport.y + viewport.height / 2};
    }
    return {viewport.max_depth - viewport.min_depth, viewport.min_depth};
}

Mat4 in_standard_clip(const Mat4& matrix, const Viewport& viewport,
                      const Conventions& conventions) noexcept {
    return in_standard_clip(matrix, conversion_of(viewport, conventions));
}

Error set_viewport(const Viewport& viewport, const Conventions& conventions,
                   Projection& out) noexcept {
    FRUSTA_CHECK(check_conventions(conventions), check_viewport(viewport));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const AxisMap map = axis_map(viewport, conventions, axis);
        const Interval interval = interval_of(viewport, axis);
        const bool is_depth = axis == 2;
        // Adding zero turns -0 into +0, so that no result depends on the sign of a zero.
        const float offset = interval.nearest_float(map.offset) + 0.0f;
        // Equal depths such as 0.3 have no float between them, and get the nearest.
        FRUSTA_CHECK(unless(is_depth || interval.holds(offset), Error::viewport_out_of_range));
        out.offset[axis] = offset;
        out.scale[axis] = shrunk(map.scale, [&](float scale) {
            return interval.holds(offset + scale) && (is_depth || interval.holds(offset - scale));
        });
    }
    out.reversed_depth = conventions.reversed_depth;
    return Error::none;
}

Result<Projection> plain_projection(const Mat4& matrix, const Vec3& offset) noexcept {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    Projection projection = {.rows = {},
                             .z_per_w = 0,
                             .scale = {1, 1, 1},
                             .offset = {narrow(offset.x), narrow(offset.y), narrow(offset.z)},
                             .shape = Shape::general,
                             .reversed_depth = false};
    constexpr ClipConversion as_it_is = {.y_sign = 1, .halve_depth = false, .unit_depth = false};
    FRUSTA_CHECK(unless(set_matrix(matrix, as_it_is, projection), Error::non_finite_matrix));
    for (const float value : projection.offset) {
        FRUSTA_CHECK(unless(std::isfinite(value), Error::non_finite_matrix));
    }
    return projection;
}

Mat4 with_infinity_at(const Mat4& matrix, std::size_t column, double depth) noexcept {
    Mat4 scaled;
    for (std::size_t i = 0; i < 12; ++i) {
        scaled(i % 3, i / 3) = matrix(i % 3, i / 3) / std::abs(matrix(3, column));
    }
    scaled(3, column) = std::copysign(1.0, matrix(3, column));
    scaled(3, 3) = -scaled(3, column) * depth;
    return scaled;
}

Result<SideLimits> side_limits_of(const Viewport& viewport, double margin) noexcept {
    if (!(margin >= 0 && margin <= 0x1p24)) {
        return Error::invalid_margin;
    }
    const auto sides = [&](double size) {
        // The cap keeps pixels finite under a viewport of almost no size.
        return static_cast<float>(std::min(1 + 2 * margin / std::abs(size), 0x1p40));
    };
    return SideLimits{sides(viewport.width), sides(viewport.height)};
}

} // namespace frusta::detail
