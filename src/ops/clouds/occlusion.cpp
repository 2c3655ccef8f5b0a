// A pixel holds the nearest point of all that a surface has in it, so the others lie behind that by
// as much as the surface slopes. Unless the caller gives a tolerance, a point is therefore hidden
// only if no slope explains the gap: neither an ordinary one, which a sparse cloud cannot show, nor
// the steeper one that the image shows around the point.
#include "ops/clouds/occlusion.hpp"

#include "kernels/points/pixel_words.hpp"
#include "ops/clouds/plotter.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

constexpr std::uint32_t empty_key = ~0U;

/// Along each axis. Within one pixel both axes count, which makes 83 degrees along one of them.
constexpr double ordinary_slope = 4;
/// Samples are uneven, and a curved surface steepens toward its outline.
constexpr double slope_safety = 2;
/// Wider windows would cost much, and join surfaces that are far apart.
constexpr std::int32_t widest_slope_radius = 8;

} // namespace

Occlusion::Occlusion(const CloudCamera& viewpoint, const ImageState& image,
                     const ImageMapping& mapping, const HiddenOptions& options) noexcept
    : nearness_(viewpoint.nearness), image_(image), options_(options),
      has_tolerance_(options.tolerance != 0 ||
                     (options.relative_tolerance != 0 && nearness_.has_eye())),
      shares_scale_(nearness_.shares(image.scale)), first_{static_cast<std::int32_t>(
                                                               mapping.x.first_pixel),
                                                           static_cast<std::int32_t>(
                                                               mapping.y.first_pixel)},
      last_{static_cast<std::int32_t>(mapping.x.last_pixel),
            static_cast<std::int32_t>(mapping.y.last_pixel)},
      pixel_size_(viewpoint.pixel_size()) {}

/// Whether `visit(pixel, key)` is true of a pixel within `radius`, and within the viewport.
template <class Visit>
bool Occlusion::any_around(const Pixel& center, std::int32_t radius, Visit visit) const {
    const std::int32_t left = std::max(center[0] - radius, first_[0]);
    const std::int32_t right = std::min(center[0] + radius, last_[0]);
    const std::int32_t bottom = std::min(center[1] + radius, last_[1]);
    for (std::int32_t y = std::max(center[1] - radius, first_[1]); y <= bottom; ++y) {
        const std::uint64_t* const row =
            pixels_of(image_) + static_cast<std::size_t>(y) * image_.width;
        for (std::int32_t x = left; x <= right; ++x) {
            if (visit(Pixel{x, y}, key_of_pixel(row[x]))) {
                return true;
            }
        }
    }
    return false;
}

std::uint32_t Occlusion::nearest_around(const Pixel& center, std::int32_t radius) const {
    std::uint32_t nearest = empty_key;
    any_around(center, radius, [&](const Pixel&, std::uint32_t key) {
        nearest = std::min(nearest, key);
        return false;
    });
    return nearest;
}

/// On the camera's own scale.
double Occlusion::nearness_of(std::uint32_t key, const Pixel& pixel) const {
    const double held = nearness_of_key(key, key_flip_for(image_.scale));
    return shares_scale_ ? held
                         : on_other_scale(image_.scale, nearness_.scale(), held, pixel[0] + 0.5,
                                          pixel[1] + 0.5);
}

/// The change of closeness in a pixel, over a surface at 45 degrees.
double Occlusion::facing_slope(std::size_t axis, const Suspect& point) const {
    return pixel_size_[axis] * (nearness_.has_eye() ? point.closeness : 1);
}

/// The steepest change of closeness in a pixel that two steps in a row agree on, among five windows
/// side by side. An edge between surfaces is a single step, and so is no slope.
double Occlusion::slope_along(std::size_t axis, const Suspect& point, std::int32_t radius) const {
    const std::int32_t step = 2 * radius + static_cast<std::int32_t>(std::ceil(point.side));
    const auto window = [&](std::int32_t steps) -> std::optional<double> {
        Pixel center = point.pixel;
        center[axis] += steps * step;
        const std::uint32_t key = nearest_around(center, radius);
        return key != empty_key ? std::optional(nearness_.closeness(nearness_of(key, center)))
                                : std::nullopt;
    };
    const auto rise = [](std::optional<double> from, std::optional<double> to) {
        return from && to ? *to - *from : 0;
    };
    const auto agreed = [](double a, double b) {
        return (a < 0) == (b < 0) ? std::min(std::abs(a), std::abs(b)) : 0;
    };
    const std::optional<double> before = window(-1);
    const std::optional<double> here = window(0);
    const std::optional<double> after = window(1);
    const double into = rise(before, here);
    const double out_of = rise(here, after);
    double steepest = agreed(into, out_of);
    // Most surfaces are too gentle to matter, and then the outer windows need not be read.
    const double gentle = facing_slope(axis, point) * step / slope_safety;
    if (std::abs(into) > std::max(steepest, gentle)) {
        steepest = std::max(steepest, agreed(rise(window(-2), before), into));
    }
    if (std::abs(out_of) > std::max(steepest, gentle)) {
        steepest = std::max(steepest, agreed(out_of, rise(after, window(2))));
    }
    return steepest / step;
}

/// Narrow windows follow a small surface, and wider ones bridge the gaps in a thin one.
Occlusion::PerAxis Occlusion::slopes_around(const Suspect& point) const {
    const std::int32_t radius =
        std::min(static_cast<std::int32_t>(options_.radius), widest_slope_radius);
    const auto along = [&](std::size_t axis) {
        return slope_safety *
               std::max(slope_along(axis, point, radius), slope_along(axis, point, radius + 1));
    };
    // In a corner, a surface may be too short along one axis to show its slope there.
    const double across = along(0);
    const double down = along(1);
    return {std::max(across, down / 4), std::max(down, across / 4)};
}

bool Occlusion::is_behind(const Suspect& point, const PerAxis& slopes) const {
    const double overhang = (point.side - 1) / 2;
    const auto explained = [&](std::size_t axis, const Pixel& other) {
        const double apart = std::abs(other[axis] - point.pixel[axis]) + 1;
        return std::max(facing_slope(axis, point) * (ordinary_slope * apart + overhang),
                        slopes[axis] * (apart + overhang));
    };
    return any_around(point.pixel, static_cast<std::int32_t>(options_.radius),
                      [&](const Pixel& other, std::uint32_t key) {
                          return key < point.key &&
                                 nearness_.closeness(nearness_of(key, other)) - point.closeness >
                                     explained(0, other) + explained(1, other);
                      });
}

/// A shortcut for the inside of a solid surface: no slope there exceeds the spread of five pixels.
bool Occlusion::is_plainly_behind(const Suspect& point) const {
    const auto [x, y] = point.pixel;
    const std::int32_t step = static_cast<std::int32_t>(point.side) + 1;
    const auto key_at = [&](std::int32_t column, std::int32_t row) {
        const auto inside = [&](std::size_t axis, std::int32_t value) {
            return static_cast<std::size_t>(std::clamp(value, first_[axis], last_[axis]));
        };
        return key_of_pixel(pixels_of(image_)[inside(1, row) * image_.width + inside(0, column)]);
    };
    const auto [nearest, farthest] =
        std::minmax({key_at(x, y), key_at(x - step, y - step), key_at(x + step, y - step),
                     key_at(x - step, y + step), key_at(x + step, y + step)});
    if (farthest >= point.key) {
        return false;
    }
    const double spread = nearness_.closeness(nearness_of(nearest, point.pixel)) -
                          nearness_.closeness(nearness_of(farthest, point.pixel));
    return is_behind(point, {spread, spread});
}

bool Occlusion::hides(std::uint32_t offset, std::uint32_t key, float inv_w) const noexcept {
    const auto width = static_cast<std::uint32_t>(image_.width);
    const Pixel pixel = {static_cast<std::int32_t>(offset % width),
                         static_cast<std::int32_t>(offset / width)};
    const std::uint32_t nearest = nearest_around(pixel, static_cast<std::int32_t>(options_.radius));
    if (nearest >= key) {
        return false;
    }
    const double own = nearness_of(key, pixel);
    if (has_tolerance_) {
        const double distance = nearness_.distance(own);
        const double relative = nearness_.has_eye() ? options_.relative_tolerance * distance : 0;
        return distance - nearness_.distance(nearness_of(nearest, pixel)) >
               options_.tolerance + relative;
    }
    const DrawnSquares& squares = image_.squares;
    const float grown = squares.per_inv_w * std::min(inv_w, SquareSizing::largest_factor);
    const Suspect point = {pixel, key, nearness_.closeness(own),
                           std::clamp(grown, squares.least, squares.most)};
    return is_plainly_behind(point) ||
           (is_behind(point, {}) && is_behind(point, slopes_around(point)));
}

} // namespace frusta::detail
