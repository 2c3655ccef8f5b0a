#include "ops/register/patch_plotter.hpp"

#include "kernels/points/pixel_words.hpp"
#include "math/vec3_math.hpp"

#include <cmath>
#include <numbers>

namespace frusta::detail {
namespace {

/// The first of `count` pixels whose centre is not before `place`, or else `count`.
std::int32_t first_pixel_from(float place, std::size_t count) {
    const auto end = static_cast<float>(static_cast<std::int32_t>(count));
    const float inside = std::min(std::max(place, 0.0f), end);
    const auto whole = static_cast<std::int32_t>(inside);
    return whole + (static_cast<float>(whole) < inside ? 1 : 0);
}

/// Each is followed from its top, so the patches on both sides of it find the same crossings.
class PatchEdges {
public:
    explicit PatchEdges(const std::array<PatchCorner, 4>& corners) {
        for (std::size_t i = 0; i < 4; ++i) {
            const std::size_t next = (i + 1) % 4;
            const PatchCorner& top = corners[corners[i].y < corners[next].y ? i : next];
            const PatchCorner& bottom = corners[corners[i].y < corners[next].y ? next : i];
            x_[i] = top.x;
            top_[i] = top.y;
            bottom_[i] = bottom.y;
            slant_[i] = (bottom.x - top.x) / std::max(bottom.y - top.y, 1 / PatchCorner::farthest);
        }
    }

    /// The leftmost and the rightmost, in a row that the patch reaches.
    std::pair<float, float> crossings_at(float y) const {
        float lefts[4];
        float rights[4];
        for (std::size_t i = 0; i < 4; ++i) {
            const float x = x_[i] + (y - top_[i]) * slant_[i];
            const bool crosses = (top_[i] <= y) != (bottom_[i] <= y);
            lefts[i] = crosses ? x : PatchCorner::farthest;
            rights[i] = crosses ? x : -PatchCorner::farthest;
        }
        return {std::min({lefts[0], lefts[1], lefts[2], lefts[3]}),
                std::max({rights[0], rights[1], rights[2], rights[3]})};
    }

private:
    float x_[4], top_[4], bottom_[4], slant_[4];
};

/// Closeness over a patch, which it keeps within that of the corners.
class PatchPlane {
public:
    explicit PatchPlane(const std::array<PatchCorner, 4>& corners) {
        const auto& [a, b, c, d] = corners;
        const auto point = [](const PatchCorner& p) { return Vec3{p.x, p.y, p.closeness}; };
        middle_ = 0.25 * ((point(a) + point(c)) + (point(b) + point(d)));
        const Vec3 normal = cross(point(c) - point(a), point(d) - point(b));
        const double scale = normal.z != 0 ? -1 / normal.z : 0;
        per_x_ = normal.x * scale;
        per_y_ = normal.y * scale;
        least_ = std::min({a.closeness, b.closeness, c.closeness, d.closeness});
        most_ = std::max({a.closeness, b.closeness, c.closeness, d.closeness});
    }

    double at(double x, double y) const {
        const double closeness = middle_.z + per_y_ * (y - middle_.y) + per_x_ * (x - middle_.x);
        return std::min(std::max(closeness, least_), most_);
    }

private:
    Vec3 middle_;
    double per_x_, per_y_;
    double least_, most_;
};

} // namespace

// Each edge takes the short way round. If the four then add up to a turn, the patch holds a pole,
// and is drawn as strips that run from its edges to there. So is one with a corner at a pole,
// whose azimuth means nothing.
void PatchPlotter::plot_on_sphere(const std::array<PatchCorner, 4>& corners,
                                  std::uint32_t index) const noexcept {
    constexpr double pi = std::numbers::pi;
    const SphereMap& sphere = *sphere_;
    const auto moved = [](const PatchCorner& corner, double steps, const SphereMap::Place& step) {
        return PatchCorner{static_cast<float>(corner.x + steps * step[0]),
                           static_cast<float>(corner.y + steps * step[1]), corner.closeness};
    };
    int turns[5] = {}; // To add to each corner, and then to the first again.
    double elevations[4];
    for (std::size_t i = 0; i < 4; ++i) {
        const PatchCorner& next = corners[(i + 1) % 4];
        const double step =
            sphere.azimuth_at(next.x, next.y) - sphere.azimuth_at(corners[i].x, corners[i].y);
        turns[i + 1] = turns[i] + (step < -pi ? 1 : 0) - (step > pi ? 1 : 0);
        elevations[i] = sphere.elevation_at(corners[i].x, corners[i].y);
    }
    const auto is_polar = [&](std::size_t i) {
        return std::abs(elevations[i % 4]) > pi / 2 - 0x1p-17;
    };
    const bool has_pole = turns[4] != 0 || is_polar(0) || is_polar(1) || is_polar(2) || is_polar(3);
    const auto [least, most] = std::minmax_element(turns, turns + 5);
    const double pole = elevations[0] + elevations[2] < 0 ? -pi / 2 : pi / 2;
    const int more = sphere.repeats ? 1 : 0;
    for (int copy = -*most - more; copy <= -*least + more; ++copy) {
        const auto at = [&](std::size_t i) {
            return moved(corners[i % 4], turns[i] + copy, sphere.turn);
        };
        const auto at_pole = [&](std::size_t i) {
            return moved(at(i), pole - elevations[i % 4], sphere.down);
        };
        if (!has_pole) {
            plot_flat({at(0), at(1), at(2), at(3)}, index);
            continue;
        }
        for (std::size_t i = 0; i < 4; ++i) {
            if (!is_polar(i) && !is_polar(i + 1)) {
                plot_flat({at(i), at(i + 1), at_pole(i + 1), at_pole(i)}, index);
            }
        }
    }
}

void PatchPlotter::plot_flat(const std::array<PatchCorner, 4>& corners,
                             std::uint32_t index) const noexcept {
    const auto& [a, b, c, d] = corners;
    const std::int32_t top = first_pixel_from(std::min({a.y, b.y, c.y, d.y}), image_.height);
    const std::int32_t bottom = first_pixel_from(std::max({a.y, b.y, c.y, d.y}), image_.height);
    if (top == bottom) {
        return;
    }
    const PatchEdges edges(corners);
    const PatchPlane plane(corners);
    const std::uint32_t flip = key_flip_for(image_.scale);
    for (std::int32_t row = top; row < bottom; ++row) {
        const auto y = static_cast<float>(row);
        const auto [left, right] = edges.crossings_at(y);
        std::uint64_t* const pixels =
            pixels_of(image_) + static_cast<std::size_t>(row) * image_.width;
        const std::int32_t end = first_pixel_from(right, image_.width);
        for (std::int32_t column = first_pixel_from(left, image_.width); column < end; ++column) {
            const auto nearness = static_cast<float>(1 / plane.at(column, y));
            const std::uint64_t word = pixel_word(key_of_nearness(nearness, flip), index);
            access_ == PixelAccess::shared ? keep_least_shared(pixels[column], word)
                                           : keep_least(pixels[column], word);
        }
    }
}

} // namespace frusta::detail
