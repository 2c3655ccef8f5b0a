#include "camera/sphere_map.hpp"

#include "camera/distortion.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace frusta::detail {
namespace {

/// Of azimuth, or of elevation.
SphereMap::Place pixels_per_radian(const PreparedLens& lens, std::size_t angle) {
    const double right = lens.turn[0][angle];
    const double down = lens.turn[1][angle];
    return {lens.fx * right + lens.skew * down, lens.fy * down};
}

/// An angle at an end of its range. If only rounding puts it outside the image, it is moved in, so
/// that the seam and the poles lose no point.
float end_within(const PreparedLens& lens, std::size_t angle, double end, double inward) {
    const SphereMap::Place gains = pixels_per_radian(lens, angle);
    const bool is_x = std::abs(gains[0]) > std::abs(gains[1]);
    const double gain = gains[is_x ? 0 : 1];
    const auto is_inside = [&](double product) {
        const LensWindow& window = lens.window;
        const double place = product + (is_x ? lens.cx : lens.cy);
        return is_x ? window.left <= place && place <= window.right
                    : window.top <= place && place <= window.bottom;
    };
    for (int step = 0; step < 32; ++step) {
        const auto tried = static_cast<float>(end + inward * step * 0x1p-23);
        const auto unfused = static_cast<float>(gain * tried);
        if (is_inside(gain * tried) && is_inside(unfused)) {
            return tried;
        }
    }
    return static_cast<float>(end);
}

} // namespace

std::optional<SphereMap> SphereMap::of(const PinholeLens& lens, const PreparedLens& prepared) {
    if (prepared.family != LensFamily::spherical) {
        return std::nullopt;
    }
    constexpr double whole = 2 * std::numbers::pi;
    const auto [xx, yx] = pixels_per_radian(prepared, 0);
    const auto [xy, yy] = pixels_per_radian(prepared, 1);
    // From its factors, the determinant cannot cancel to 0, however large the skew.
    const auto& turn = prepared.turn;
    const double inverse =
        1 / (double{prepared.fx} * prepared.fy *
             (double{turn[0][0]} * turn[1][1] - double{turn[0][1]} * turn[1][0]));
    SphereMap map = {.center = {prepared.cx, prepared.cy},
                     .per_pixel = {{yy * inverse, -xy * inverse}, {-yx * inverse, xx * inverse}},
                     .turn = {whole * xx, whole * yx},
                     .down = {xy, yy},
                     .wraps = {},
                     .repeats = false};
    const double sides[] = {lens.width, lens.height};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double misfit = std::abs(std::abs(map.turn[axis]) - std::ceil(sides[axis]));
        map.wraps[axis] = misfit + std::abs(map.turn[1 - axis]) < 0.25;
    }
    map.repeats =
        std::abs(map.turn[0]) + 0.25 < sides[0] && std::abs(map.turn[1]) + 0.25 < sides[1];
    return map;
}

// By the Taylor series, since the C library's bits differ between systems.
double SphereMap::narrowing_at(double x, double y) const {
    constexpr double terms[] = {-1 / 3628800.0, 1 / 40320.0, -1 / 720.0, 1 / 24.0, -1 / 2.0, 1};
    const double elevation = elevation_at(x, y);
    double cosine = 0;
    for (const double term : terms) {
        cosine = cosine * elevation * elevation + term;
    }
    return std::clamp(cosine, 0.0, 1.0);
}

void place_seam(const PinholeLens& lens, PreparedLens& prepared) {
    const std::optional<SphereMap> map = SphereMap::of(lens, prepared);
    if (!map) {
        return;
    }
    constexpr double pi = std::numbers::pi;
    constexpr double farthest_middle = 0x1p10; // That keeps every azimuth within the ideal plane.
    const double edge = image_edge(lens);
    const double middle = std::clamp(map->azimuth_at(edge + lens.width / 2, edge + lens.height / 2),
                                     -farthest_middle, farthest_middle);
    SphereRanges& ranges = prepared.sphere;
    ranges.middle = static_cast<float>(middle);
    ranges.first[0] = end_within(prepared, 0, middle - pi, 1);
    ranges.last[0] = end_within(prepared, 0, middle + pi, -1);
    ranges.first[1] = end_within(prepared, 1, -pi / 2, 1);
    ranges.last[1] = end_within(prepared, 1, pi / 2, -1);
}

} // namespace frusta::detail
