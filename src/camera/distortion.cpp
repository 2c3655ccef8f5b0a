#include "camera/distortion.hpp"

#include "base/checks.hpp"
#include "camera/ideal_plane.hpp"
#include "camera/lens_field.hpp"
#include "camera/lens_models.hpp"
#include "camera/sphere_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace frusta::detail {
namespace {

/// With numbers beyond this, or focal lengths below its reciprocal, floats could overflow.
constexpr double largest_lens_number = 0x1p40;
/// Up to here, the edges and centres of all pixels are floats.
constexpr double largest_calibrated_side = 0x1p23;

template <std::size_t size>
bool any_nonzero(const float (&values)[size]) {
    return std::any_of(values, values + size, [](float value) { return value != 0; });
}

/// How far from the centre the warp must put a point for it to land on this pixel.
double warped_radius_at(const PreparedLens& lens, double u, double v) {
    const double down = (v - lens.cy) / lens.fy;
    const double right = (u - lens.cx - lens.skew * down) / lens.fx;
    const double seen_x = lens.turn[0][0] * right + lens.turn[1][0] * down;
    const double seen_y = lens.turn[0][1] * right + lens.turn[1][1] * down;
    const double x = seen_x / lens.tilt.xx;
    const double y = (seen_y - lens.tilt.yx * x) / lens.tilt.yy;
    const double w = 1 - lens.tilt.wx * x - lens.tilt.wy * y;
    return w > 0 ? std::sqrt(x * x + y * y) / w : std::numeric_limits<double>::infinity();
}

double angle_at(const PreparedLens& lens, double square) {
    constexpr double beyond_rounding = 0x1p-12;
    return std::min(angle_of_ideal(lens, square) + beyond_rounding, std::numbers::pi);
}

/// The last float before the image's far edge, also when it is counted from `first_edge` in floats.
float last_before(double edge, double first_edge) {
    auto last = static_cast<float>(edge);
    while (last > 0 &&
           (last >= edge || last - static_cast<float>(first_edge) >= edge - first_edge)) {
        last = std::nextafter(last, 0.0f);
    }
    return last;
}

Error check_intrinsics(const PinholeLens& lens) {
    FRUSTA_CHECK(check_enums(lens.pixel_center));
    // Asking first whether a value is finite keeps a NaN from raising a floating-point exception.
    const auto within = [](double value, double low, double high) {
        return std::isfinite(value) && value >= low && value <= high;
    };
    const auto is_focal = [&](double f) {
        return within(f, 1 / largest_lens_number, largest_lens_number);
    };
    const auto is_side = [&](double side) {
        return within(side, 0, largest_calibrated_side) && side != 0;
    };
    const auto is_offset = [&](double offset) {
        return within(offset, -largest_lens_number, largest_lens_number);
    };
    return first_error(
        unless(is_focal(lens.fx) && is_focal(lens.fy), Error::invalid_focal_length),
        unless(is_side(lens.width) && is_side(lens.height), Error::invalid_image_size),
        unless(is_offset(lens.cx) && is_offset(lens.cy) && is_offset(lens.skew),
               Error::non_finite_value),
        unless(within(lens.z_near, 0, std::numeric_limits<float>::max()),
               Error::invalid_near_plane),
        unless(lens.z_far == 0 || std::isgreater(lens.z_far, lens.z_near),
               Error::invalid_far_plane));
}

} // namespace

Error prepare_distortion(const Distortion& distortion, PreparedLens& prepared) {
    FRUSTA_CHECK(read_lens_model(distortion, prepared));
    LensWarp& warp = prepared.warp;
    if (!any_nonzero(warp.radial)) {
        std::ranges::fill(warp.divisor, 0.0f); // Equal halves cancel, and so do their poles.
    }
    warp.rational = any_nonzero(warp.divisor);
    warp.asymmetric =
        any_nonzero(warp.tangential) || any_nonzero(warp.shift[0]) || any_nonzero(warp.shift[1]);
    warp.bends = warp.asymmetric || any_nonzero(warp.radial);

    const Result<LensField> field = find_lens_field(warp, prepare_ideal_plane(prepared));
    FRUSTA_CHECK(field);
    warp.field = *field;
    return Error::none;
}

Error prepare_intrinsics(const PinholeLens& lens, const ImageTurn& turn, DepthMeasure measure,
                         PreparedLens& prepared) {
    FRUSTA_CHECK(check_intrinsics(lens), check_enums(measure));
    prepared.turn[0][0] = static_cast<float>(turn.xx);
    prepared.turn[0][1] = static_cast<float>(turn.xy);
    prepared.turn[1][0] = static_cast<float>(turn.yx);
    prepared.turn[1][1] = static_cast<float>(turn.yy);
    prepared.turned = turn != ImageTurn{};
    prepared.fx = static_cast<float>(lens.fx);
    prepared.fy = static_cast<float>(lens.fy);
    prepared.skew = static_cast<float>(lens.skew);
    prepared.cx = static_cast<float>(lens.cx);
    prepared.cy = static_cast<float>(lens.cy);

    constexpr float no_limit = std::numeric_limits<float>::max();
    const bool has_far = lens.z_far != 0 && lens.z_far < no_limit;
    prepared.nearest = static_cast<float>(lens.z_near);
    prepared.farthest = has_far ? static_cast<float>(lens.z_far) : no_limit;
    prepared.depth_is_distance = measure == DepthMeasure::distance;
    prepared.needs_distance =
        prepared.depth_is_distance || (prepared.wide && (has_far || lens.z_near != 0));
    prepared.no_pixel = std::numeric_limits<float>::quiet_NaN();
    prepared.window = lens_window(lens, prepared, 0);
    prepared.sees_sideways =
        angle_of_ideal(prepared, prepared.window.reach) >= std::numbers::pi / 2;
    place_seam(lens, prepared);
    return Error::none;
}

LensWindow lens_window(const PinholeLens& lens, const PreparedLens& prepared, double margin) {
    const double low = image_edge(lens) - margin;
    const double right = image_edge(lens) + lens.width + margin;
    const double bottom = image_edge(lens) + lens.height + margin;
    // A pixel more, for those that only rounding puts on the edge.
    double corner = 0;
    for (const double u : {low - 1, right + 1}) {
        for (const double v : {low - 1, bottom + 1}) {
            corner = std::max(corner, warped_radius_at(prepared, u, v));
        }
    }
    const float reach = prepared.family == LensFamily::spherical
                            ? prepared.warp.field.outer
                            : reach_of_warp(prepared.warp, corner);

    // The slope only spares work, so the last bit of a tangent changes no result. A pyramid holds
    // the cone of a narrow lens, and fits within the cone that a lens past 180 degrees is blind to.
    const double cotangent = 1 / std::tan(angle_at(prepared, reach));
    const double slope = cotangent > 0 ? cotangent : std::numbers::sqrt2 * cotangent;
    // Rounding takes -0.5 to -1 in some languages, while truncation keeps 0.
    const float first =
        margin == 0 && low != 0 ? std::nextafter(-0.5f, 0.0f) : static_cast<float>(low);
    const auto last = [&](double edge) {
        return margin == 0 ? last_before(edge, image_edge(lens)) : static_cast<float>(edge);
    };
    return {first, last(right), first, last(bottom), reach, static_cast<float>(slope)};
}

double angle_of_reach(const PreparedLens& prepared) {
    return angle_at(prepared, prepared.window.reach);
}

} // namespace frusta::detail
