#include "ops/clouds/box_outline.hpp"

#include "kernels/points/pixel_words.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

/// The pixels from `first` to `last` that squares of this reach around `centers` can cover.
Range pixels_along(const ImageAxis& axis, double shift, Interval centers, double reach,
                   double first, double last) {
    constexpr double underflow = 0x1p-100; // Tiny floats round by more than their share.
    const double doubt =
        4 * float_doubt * (greatest_magnitude(centers) + axis.high_edge + reach) + underflow;
    const double low = centers.low() - reach - doubt;
    const double high = centers.high() + reach + doubt;
    const auto pixel = [&](double place) {
        return static_cast<std::int32_t>(
            std::clamp<double>(place + shift, axis.first_pixel, axis.last_pixel));
    };
    const std::int32_t from = std::max(pixel(low), static_cast<std::int32_t>(first));
    const std::int32_t to = std::min(pixel(high), static_cast<std::int32_t>(last));
    const bool overlaps = axis.low_edge <= high && low <= axis.high_edge && from <= to;
    return {static_cast<std::size_t>(from), overlaps ? static_cast<std::size_t>(to - from) + 1 : 0};
}

} // namespace

BoxOutliner::BoxOutliner(const CloudCamera& viewpoint, const Vec3& origin,
                         const ImageMapping& mapping, const SquareSizing& sizing,
                         const DepthScale& scale) noexcept
    : nearness_(viewpoint.nearness), mapping_(mapping), sizing_(sizing), scale_(scale),
      changes_scale_(!nearness_.shares(scale)), projector_(viewpoint, origin) {}

std::uint32_t BoxOutliner::least_key_of(const BoxSight& seen) const {
    Interval nearness = seen.nearness;
    nearness.spread += float_doubt * greatest_magnitude(nearness);
    if (changes_scale_) {
        const DepthScale& own = nearness_.scale();
        nearness = 1 / scale_.slope *
                   (own.slope * nearness + (own.per_x - scale_.per_x) * seen.x +
                    (own.per_y - scale_.per_y) * seen.y + (own.offset - scale_.offset));
    }
    const double nearest = scale_.greater_is_nearer ? nearness.high() : nearness.low();
    return key_of_nearness(nearest_finite_float(nearest), mapping_.key_flip) - 1;
}

BoxOutline BoxOutliner::of(const BoundsArrays& boxes, std::size_t i) const noexcept {
    const std::optional<BoxSight> seen = projector_.sight_of(boxes, i);
    constexpr Interval anywhere = {0, 0x1p30};
    const BoxSight where = seen.value_or(BoxSight{anywhere, anywhere, {}, 0, false});
    const auto along = [&](std::size_t axis, Interval centers, float first, float last) {
        const double side = std::clamp<double>(sizing_.per_inv_w[axis] * where.greatest_inv_w,
                                               sizing_.least, sizing_.most);
        return pixels_along(axis == 0 ? mapping_.x : mapping_.y, mapping_.shift, centers,
                            (side - 1) / 2, first, last);
    };
    return {along(0, where.x, mapping_.x.first_pixel, mapping_.x.last_pixel),
            along(1, where.y, mapping_.first_row, mapping_.last_row),
            seen ? least_key_of(*seen) : 0};
}

} // namespace frusta::detail
