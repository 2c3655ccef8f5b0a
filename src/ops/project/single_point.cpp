#include <frusta/single_point.hpp>

#include "base/checks.hpp"
#include "math/mapping.hpp"

#include <algorithm>
#include <cmath>

namespace frusta {
namespace {

using namespace detail;

/// Pixels from the viewport's centre.
struct PixelOffset {
    double x;
    double y;
};

Vec3 widened(const SinglePoint& point) {
    const Buffer buffer = point.internal_batch().internal_buffer();
    const auto from = [](const auto* xyz) { return Vec3{xyz[0], xyz[1], xyz[2]}; };
    return buffer.format == Format::float64 ? from(static_cast<const double*>(buffer.first[0]))
                                            : from(static_cast<const float*>(buffer.first[0]));
}

/// `offset` is not zero. Not std::hypot, whose last bit differs between libraries.
PixelOffset with_unit_length(const PixelOffset& offset) {
    const double largest = std::max(std::abs(offset.x), std::abs(offset.y));
    const double x = offset.x / largest;
    const double y = offset.y / largest;
    const double length = std::sqrt(x * x + y * y);
    return {x / length, y / length};
}

/// How far it is along `direction` to the edge of a rectangle with these half-sizes.
double distance_to_edge(const PixelOffset& direction, const PixelOffset& half) {
    const double x = std::abs(direction.x);
    const double y = std::abs(direction.y);
    return y == 0 || x * half.y > y * half.x ? half.x / x : half.y / y;
}

} // namespace

ScreenPoint project_point(const Projector& projector, const SinglePoint& point) noexcept {
    ScreenPoint out;
    // A batch of one, which nothing can be wrong with.
    static_cast<void>(projector.project(
        point.internal_batch(),
        {{&out.x, 1}, {&out.y, 1}, {&out.depth, 1}, {&out.inv_w, 1}, {&out.flags, 1}}));
    return out;
}

Result<ScreenMarker> place_marker(const Projector& projector, const SinglePoint& point,
                                  const MarkerOptions& options) noexcept {
    const Viewport& viewport = projector.viewport();
    const double inset = options.inset;
    FRUSTA_CHECK(
        unless(inset >= 0 && 2 * inset <= std::min(viewport.width, std::abs(viewport.height)),
               Error::invalid_margin));

    // The rounded mapping, whose ends are floats inside the viewport.
    const auto& scale = projector.internal_projection().scale;
    const auto& center = projector.internal_projection().offset;
    const PixelOffset half = {std::max(scale[0] - inset, 0.0),
                              std::max(std::abs(scale[1]) - inset, 0.0)};

    // Before the divide, x and y keep their signs behind the eye, where the pixel is mirrored.
    const Vec3 p = widened(point);
    const Mat4 m = in_standard_clip(projector.matrix(), viewport, projector.conventions());
    const auto row = [&](std::size_t i) {
        return m(i, 0) * p.x + m(i, 1) * p.y + m(i, 2) * p.z + m(i, 3);
    };
    const PixelOffset offset = {row(0) * scale[0], row(1) * scale[1]};
    const double w = row(3);
    FRUSTA_CHECK(unless(std::isfinite(offset.x) && std::isfinite(offset.y) && std::isfinite(w),
                        Error::non_finite_value));

    // Within a hundredth of a pixel of the axis, rounding would choose the direction.
    const bool on_axis = std::max(std::abs(offset.x), std::abs(offset.y)) <= 0.01 * std::abs(w);
    const PixelOffset direction =
        on_axis ? PixelOffset{0, std::copysign(1.0, -scale[1])} : with_unit_length(offset);
    const auto marker_at = [&](double x, double y, bool at_edge) {
        return ScreenMarker{
            static_cast<float>(std::clamp(x, center[0] - half.x, center[0] + half.x)),
            static_cast<float>(std::clamp(y, center[1] - half.y, center[1] + half.y)),
            static_cast<float>(direction.x), static_cast<float>(direction.y), at_edge};
    };

    if (w > 0 && std::abs(offset.x) <= half.x * w && std::abs(offset.y) <= half.y * w) {
        const ScreenPoint pixel = project_point(projector, point);
        // A point can be too close to the eye, or too far from it, for floats.
        return (pixel.flags & (flag::behind | flag::invalid)) == 0
                   ? marker_at(pixel.x, pixel.y, false)
                   : marker_at(center[0] + offset.x / w, center[1] + offset.y / w, false);
    }
    const double distance = distance_to_edge(direction, half);
    return marker_at(center[0] + distance * direction.x, center[1] + distance * direction.y, true);
}

} // namespace frusta
