#include "ops/clouds/nearness.hpp"

#include "math/mapping.hpp"
#include "math/view_geometry.hpp"

namespace frusta::detail {
namespace {

/// How far a matrix that was composed in floats may be from its lens, relatively.
constexpr double matrix_rounding = 0x1p-21;

/// Where all depths are equal, this still lets a scale be inverted.
double slope_or_least(double slope, bool rises) {
    constexpr double least = 0x1p-100;
    return std::abs(slope) >= least ? slope : (rises ? least : -least);
}

/// Whether the rows x, y and w meet in a point by more than rounding, as a flat model's do not.
bool has_sharp_eye(const Mat4& m) {
    double by_rows = 1;
    double by_columns = 1;
    for (std::size_t i = 0; i < 3; ++i) {
        by_rows *= portable_length(gradient_of_row(m, i == 2 ? 3 : i));
        by_columns *= portable_length({m(0, i), m(1, i), m(3, i)});
    }
    const double volume =
        dot(cross(gradient_of_row(m, 0), gradient_of_row(m, 1)), gradient_of_row(m, 3));
    return std::abs(volume) > 0x1p-18 * std::min(by_rows, by_columns);
}

} // namespace

double on_other_scale(const DepthScale& from, const DepthScale& to, double nearness, double x,
                      double y) noexcept {
    const double shift =
        (from.offset - to.offset) + (from.per_x - to.per_x) * x + (from.per_y - to.per_y) * y;
    return (shift + from.slope * nearness) / to.slope;
}

Nearness::Nearness(const Projector& projector) noexcept {
    const Viewport& viewport = projector.viewport();
    const Mat4 to_clip = in_standard_clip(projector.matrix(), viewport, projector.conventions());
    scale_.greater_is_nearer =
        projector.conventions().reversed_depth != (viewport.min_depth > viewport.max_depth);
    if (is_parallel(projector.matrix())) {
        set_parallel(projector, to_clip);
    } else {
        set_perspective(projector, to_clip);
    }
}

// Clip z is `of_w * w + of_x * x + of_y * y + constant`. Only an oblique near plane needs x and y.
void Nearness::set_perspective(const Projector& projector, const Mat4& to_clip) {
    const Vec3 x = gradient_of_row(to_clip, 0);
    const Vec3 y = gradient_of_row(to_clip, 1);
    const Vec3 z = gradient_of_row(to_clip, 2);
    const Vec3 w = gradient_of_row(to_clip, 3);
    const double given_z = portable_length(gradient_of_row(projector.matrix(), 2));
    const std::optional<Vec3> eye =
        has_sharp_eye(to_clip) ? zero_of_rows(to_clip, 3) : std::nullopt;
    double of_w = dot(z, w) / dot(w, w);
    double of_x = 0;
    double of_y = 0;
    if (portable_length(z - of_w * w) > 2 * matrix_rounding * given_z) {
        if (!eye) { // A flat model does not show how its lens slopes, which leaves only depth.
            per_unit_ = 0;
            return;
        }
        const double volume = dot(cross(x, y), w);
        of_x = dot(cross(z, y), w) / volume;
        of_y = dot(cross(x, z), w) / volume;
        of_w = dot(cross(x, y), z) / volume;
    }
    const Vec3 at = eye.value_or(Vec3{});
    const double constant = row_at(to_clip, 2, at) - of_w * row_at(to_clip, 3, at);

    const auto map = [&](std::size_t axis) {
        return axis_map(projector.viewport(), projector.conventions(), axis);
    };
    const auto [range, first] = map(2);
    const double per_x = range * of_x / map(0).scale;
    const double per_y = range * of_y / map(1).scale;
    scale_ = {.offset = first + range * of_w - per_x * map(0).offset - per_y * map(1).offset,
              .slope = slope_or_least(range * constant, scale_.greater_is_nearer),
              .per_x = per_x,
              .per_y = per_y,
              .greater_is_nearer = true};
    source_ = Source::inv_w;
    per_unit_ = portable_length(w);

    // Far from the origin the constant is a small difference. It is never in doubt by much, or two
    // lenses would pass for one.
    const double terms = std::abs(to_clip(2, 3)) + std::abs(of_w * to_clip(3, 3));
    offset_doubt_ = matrix_rounding * std::abs(range) * (given_z / per_unit_);
    slope_doubt_ = std::abs(range) * std::min(matrix_rounding * terms, std::abs(constant) / 64);
}

void Nearness::set_parallel(const Projector& projector, const Mat4& to_clip) {
    const Vec3 x = gradient_of_row(to_clip, 0);
    const Vec3 y = gradient_of_row(to_clip, 1);
    const Result<Vec3> along = direction_of(cross(x, y));
    const double w = std::abs(parallel_w(to_clip));
    if (!along || w == 0) {
        per_unit_ = 0;
        return;
    }
    const double clip_per_unit = std::abs(dot(*along, gradient_of_row(to_clip, 2))) / w;
    const Viewport& viewport = projector.viewport();
    const auto [range, first] = axis_map(viewport, projector.conventions(), 2);
    per_unit_ = clip_per_unit * std::abs(range);

    // Floats are sharpest at the origin, so exact depths count from there, if it is within reach.
    const bool reversed = projector.conventions().reversed_depth;
    const bool origin_in_range = to_clip(2, 3) > 0 && to_clip(2, 3) < to_clip(3, 3);
    const double anchor = origin_in_range ? to_clip(2, 3) / to_clip(3, 3) : (reversed ? 1 : 0);
    const double offset = first + range * anchor;

    // Window depth serves if its rounding there is no coarser than a few times that of x and y.
    const double picture = 2 * w / std::max(portable_length(x), portable_length(y));
    if (clip_per_unit == 0 || std::abs(offset) < 8 * picture * per_unit_) {
        return;
    }
    for (std::size_t column = 0; column < 4; ++column) {
        exact_rows_[0][column] = to_clip(2, column) - anchor * to_clip(3, column);
        exact_rows_[1][column] = to_clip(3, column);
    }
    scale_ = {
        .offset = offset, .slope = slope_or_least(range, true), .greater_is_nearer = reversed};
    source_ = Source::exact_depth;
    per_unit_ = clip_per_unit;
}

bool Nearness::shares(const DepthScale& other) const noexcept {
    const double tilt = std::abs(scale_.per_x) + std::abs(scale_.per_y);
    return other.greater_is_nearer == scale_.greater_is_nearer &&
           std::abs(other.offset - scale_.offset) <= offset_doubt_ &&
           std::abs(other.slope - scale_.slope) <= slope_doubt_ &&
           std::abs(other.per_x - scale_.per_x) + std::abs(other.per_y - scale_.per_y) <=
               8 * matrix_rounding * tilt;
}

float Nearness::of_position(const Vec3& position) const noexcept {
    const auto times = [&](const double(&row)[4]) {
        return dot({row[0], row[1], row[2]}, position) + row[3];
    };
    const double w = times(exact_rows_[1]);
    return w > 0 ? static_cast<float>(std::clamp(times(exact_rows_[0]) / w, -2.0, 2.0)) : 0;
}

} // namespace frusta::detail
