// A pixel holds the nearest point of all that a surface has in it, so the others lie behind that by
// as much as the surface slopes. Unless the caller gives a tolerance, a point is therefore hidden
// only if no slope explains the gap: neither an ordinary one, which a sparse cloud cannot show, nor
// the steeper one that the image shows around the point.
//
// An image of triangles alone allows more: it holds their depths exactly at the pixels' centres.
#include "ops/clouds/occlusion.hpp"

#include "base/attributes.hpp"
#include "base/prefetch.hpp"
#include "kernels/points/pixel_words.hpp"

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
      shares_scale_(nearness_.shares(image.scale)),
      to_center_(mapping.shift - 0.5), first_{static_cast<std::int32_t>(mapping.x.first_pixel),
                                              static_cast<std::int32_t>(mapping.y.first_pixel)},
      last_{static_cast<std::int32_t>(mapping.x.last_pixel),
            static_cast<std::int32_t>(mapping.y.last_pixel)},
      sphere_(viewpoint.sphere()), wraps_(sphere_ ? sphere_->wraps : std::array<bool, 2>{}),
      pixel_size_(viewpoint.pixel_size()) {}

/// The viewport's nearest column or row, or the one across a panorama's seam.
std::size_t Occlusion::inside(std::size_t axis, std::int32_t place) const {
    if (wraps_[axis]) [[unlikely]] {
        const std::int32_t size = last_[axis] + 1;
        place = place >= 0 && place < size ? place : (place % size + size) % size;
    }
    return static_cast<std::size_t>(std::clamp(place, first_[axis], last_[axis]));
}

/// Whether `visit(pixel, key)` is true of a pixel within `radius`, and within the viewport.
template <class Visit>
bool Occlusion::any_around(const Pixel& center, std::int32_t radius, Visit visit) const {
    if (wraps_[0] || wraps_[1]) [[unlikely]] {
        return any_around_seam(center, radius, visit);
    }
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

/// The same where the image has a seam, across which pixels are counted on. Apart, since it would
/// cost every other image a tenth of its speed.
template <class Visit>
FRUSTA_NOINLINE bool Occlusion::any_around_seam(const Pixel& center, std::int32_t radius,
                                                Visit visit) const {
    const auto is_shown = [&](std::size_t axis, std::int32_t place) {
        return wraps_[axis] || (place >= first_[axis] && place <= last_[axis]);
    };
    for (std::int32_t y = center[1] - radius; y <= center[1] + radius; ++y) {
        const std::uint64_t* const row = pixels_of(image_) + inside(1, y) * image_.width;
        for (std::int32_t x = center[0] - radius; x <= center[0] + radius && is_shown(1, y); ++x) {
            if (is_shown(0, x) && visit(Pixel{x, y}, key_of_pixel(row[inside(0, x)]))) {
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
/// Pixels are `stretch` times narrower here than those that the result is for.
double Occlusion::slope_along(std::size_t axis, const Suspect& point, std::int32_t radius,
                              double stretch) const {
    const std::int32_t step =
        2 * radius + static_cast<std::int32_t>(std::ceil(point.side * stretch));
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
    const double gentle = facing_slope(axis, point) * step / (slope_safety * stretch);
    if (std::abs(into) > std::max(steepest, gentle)) {
        steepest = std::max(steepest, agreed(rise(window(-2), before), into));
    }
    if (std::abs(out_of) > std::max(steepest, gentle)) {
        steepest = std::max(steepest, agreed(out_of, rise(after, window(2))));
    }
    // Between large squares that lie far apart, the image shows no slope at all.
    const bool shows_slope = (before && (after || window(-2))) || (after && window(2));
    return shows_slope ? steepest * stretch / step
                       : facing_slope(axis, point) * ordinary_slope / slope_safety;
}

/// Narrow windows follow a small surface, and wider ones bridge the gaps in a thin one.
Occlusion::PerAxis Occlusion::slopes_around(const Suspect& point, const PerAxis& stretch) const {
    const std::int32_t radius =
        std::min(static_cast<std::int32_t>(options_.radius), widest_slope_radius);
    const auto along = [&](std::size_t axis) {
        return slope_safety * std::max(slope_along(axis, point, radius, stretch[axis]),
                                       slope_along(axis, point, radius + 1, stretch[axis]));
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

/// Follows the surface from the pixel's centre to the point. It may fall as it does toward the next
/// pixel, or, if that is past its outline, ever faster than it did from the one before.
bool Occlusion::is_behind_triangles(const Suspect& point, const PerAxis& off_center) const {
    const auto closeness_at = [&](const Pixel& pixel) -> std::optional<double> {
        const std::uint32_t key = nearest_around(pixel, 0);
        return key != empty_key ? std::optional(nearness_.closeness(nearness_of(key, pixel)))
                                : std::nullopt;
    };
    const double here = closeness_at(point.pixel).value_or(point.closeness);
    double explained = 0;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto beside = [&](std::int32_t steps) {
            Pixel other = point.pixel;
            other[axis] += off_center[axis] < 0 ? -steps : steps;
            return closeness_at(other).value_or(here);
        };
        const double fall = std::max({3 * (beside(-1) - here), 1.5 * (here - beside(1)), 0.0});
        const double facing = facing_slope(axis, point);
        explained += (fall + facing) * std::abs(off_center[axis]) + facing / 4;
    }
    return here - point.closeness > explained;
}

bool Occlusion::is_beyond_tolerance(const Suspect& point) const {
    const std::uint32_t nearest =
        nearest_around(point.pixel, static_cast<std::int32_t>(options_.radius));
    if (nearest >= point.key) {
        return false;
    }
    const double distance = nearness_.distance(nearness_of(point.key, point.pixel));
    const double relative = nearness_.has_eye() ? options_.relative_tolerance * distance : 0;
    return distance - nearness_.distance(nearness_of(nearest, point.pixel)) >
           options_.tolerance + relative;
}

Occlusion::Suspect Occlusion::suspect_at(const ProjectedPoints& points,
                                         const PointFragments& fragments, std::size_t i) const {
    const auto width = static_cast<std::uint32_t>(image_.width);
    const Pixel pixel = {static_cast<std::int32_t>(fragments.offset[i] % width),
                         static_cast<std::int32_t>(fragments.offset[i] / width)};
    const DrawnSquares& squares = image_.squares;
    const float grown =
        needs_inv_w() ? squares.per_inv_w * std::min(points.inv_w[i], SquareSizing::largest_factor)
                      : 0;
    return {pixel, fragments.key[i], nearness_.closeness(nearness_of(fragments.key[i], pixel)),
            std::clamp(grown, squares.least, squares.most)};
}

/// For a spherical image of squares with a size in the world, which widen toward a pole.
FRUSTA_NOINLINE bool Occlusion::is_behind_on_sphere(const Suspect& point, double narrowing) const {
    const PerAxis& per_pixel = sphere_->per_pixel[0];
    const double angle_per_pixel = std::abs(per_pixel[0]) + std::abs(per_pixel[1]);
    // The windows of a slope reach two squares each way, so this near a pole the image shows none.
    if (narrowing <= std::clamp(3 * point.side * angle_per_pixel, 0x1p-10, 0.5)) {
        const double steep = slope_safety * ordinary_slope;
        return is_behind(point, {steep * facing_slope(0, point), steep * facing_slope(1, point)});
    }
    const auto stretch = [&](std::size_t axis) {
        return 1 + (1 / narrowing - 1) * std::abs(per_pixel[axis]) / angle_per_pixel;
    };
    return is_behind(point, slopes_around(point, {stretch(0), stretch(1)}));
}

// The time goes on waiting for pixels. So each pass asks for those that the next will read, and
// leaves it fewer points.
void Occlusion::judge(const ProjectedPoints& points, const PointFragments& fragments,
                      std::size_t count, bool* out) const noexcept {
    const std::uint64_t* const pixels = pixels_of(image_);
    std::uint16_t left[largest_point_batch];
    std::size_t suspects = 0;
    for (std::size_t i = 0; i < count; ++i) {
        constexpr std::size_t pixels_ahead = 32;
        prefetch_line(pixels + fragments.offset[std::min(i + pixels_ahead, count - 1)]);
        out[i] = false;
        left[suspects] = static_cast<std::uint16_t>(i);
        suspects +=
            key_of_pixel(pixels[fragments.offset[i]]) < fragments.key[i] || options_.radius != 0
                ? 1U
                : 0U;
    }

    std::size_t unsure = 0;
    for (const std::uint16_t i : std::span(left, suspects)) {
        const Suspect point = suspect_at(points, fragments, i);
        if (has_tolerance_) {
            out[i] = is_beyond_tolerance(point);
        } else if (!image_.has_points && options_.radius == 0) {
            out[i] = is_behind_triangles(point, {points.x[i] + to_center_ - point.pixel[0],
                                                 points.y[i] + to_center_ - point.pixel[1]});
        } else if (is_behind(point, {})) {
            left[unsure++] = i;
            const std::size_t rows = (static_cast<std::size_t>(point.side) + 1) * image_.width;
            const std::size_t offset = fragments.offset[i];
            prefetch_line(pixels + offset - std::min(rows, offset));
            prefetch_line(pixels + std::min(offset + rows, image_.width * image_.height - 1));
        }
    }

    for (const std::uint16_t i : std::span(left, unsure)) {
        const Suspect point = suspect_at(points, fragments, i);
        out[i] = sphere_ && needs_inv_w() && point.side > 1
                     ? is_behind_on_sphere(point, sphere_->narrowing_at(points.x[i], points.y[i]))
                     : is_plainly_behind(point) || is_behind(point, slopes_around(point, {1, 1}));
    }
}

} // namespace frusta::detail
