#include "math/halfspaces.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail {
namespace {

/// A side as the sum of two rows of the matrix, with the magnitudes that went into it.
struct Side {
    double value[4];
    double terms[4];

    // Not std::hypot, whose last bit differs between libraries.
    double normal_length() const {
        return std::sqrt(value[0] * value[0] + value[1] * value[1] + value[2] * value[2]);
    }
    double normal_terms() const { return terms[0] + terms[1] + terms[2]; }
};

/// The last two are at clip depths 0 and 1.
std::array<Side, 6> sides_of(const Mat4& m, SideLimits sides) {
    const auto side = [&](std::size_t row, double sign, double w_factor) {
        Side sum = {};
        for (std::size_t c = 0; c < 4; ++c) {
            sum.value[c] = w_factor * m(3, c) + sign * m(row, c);
            sum.terms[c] = w_factor * std::abs(m(3, c)) + std::abs(m(row, c));
        }
        return sum;
    };
    return {side(0, 1, sides.x),  side(0, -1, sides.x), side(1, 1, sides.y),
            side(1, -1, sides.y), side(2, 1, 0),        side(2, -1, 1)};
}

Plane plane_of(const Side& side) {
    const double length = side.normal_length();
    if (length <= 0x1p-48 * side.normal_terms()) {
        return {{}, side.value[3] < 0 ? -1.0 : 1.0};
    }
    return {{side.value[0] / length, side.value[1] / length, side.value[2] / length},
            side.value[3] / length};
}

// Why culling is conservative. A volume may be dropped only if every point of it is outside, both
// in exact arithmetic and by the flags that `project` would give it. Two things blur a side:
//
// - Projection computes a row to within 8 roundings of the sum of its terms' magnitudes.
// - The culling kernels compute the side to within 8 roundings of the sum of theirs.
//
// Eight roundings are Volume::tolerance. The constant terms give a fixed doubt, by which `outer`
// moves the side outward and `inner` moves it inward. The other terms give a doubt of at most
// `tolerance * growth * m`, for a point whose largest coordinate is m. Dividing the whole side by
// `growth` turns that into `tolerance * m` for all six sides, which the kernels work out once for
// each volume. Whatever lies within the doubt, NaN included, is `crossing`, and is kept.
Halfspace with_doubt(const Side& side) {
    // Covers underflow, and keeps a point that is inside both left and right from being `behind`.
    constexpr double smallest = 4 * double{smallest_w};
    const double* v = side.value;
    const double growth =
        side.normal_terms() + std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) + smallest;
    const double fixed = Volume::tolerance * (side.terms[3] + std::abs(v[3])) + smallest;
    const auto scaled = [&](double value, double shift = 0) {
        return static_cast<float>(value / growth + shift);
    };
    return {.normal = {scaled(v[0]), scaled(v[1]), scaled(v[2])},
            .outer = scaled(v[3] + fixed, smallest),
            .inner = scaled(v[3] - fixed, -smallest),
            .normal_length = scaled(side.normal_length())};
}

} // namespace

std::array<Plane, 6> planes_of(const Mat4& to_clip, bool reversed_depth) noexcept {
    std::array<Plane, 6> planes;
    std::ranges::transform(sides_of(to_clip, {1, 1}), planes.begin(), plane_of);
    if (reversed_depth) {
        std::swap(planes[4], planes[5]);
    }
    return planes;
}

Volume volume_of(const Mat4& to_clip, SideLimits sides) noexcept {
    Volume volume = {};
    std::ranges::transform(sides_of(to_clip, sides), volume.sides, with_doubt);

    double growing = 0;
    double fixed = 0;
    for (std::size_t i = 0; i < 16; ++i) {
        (i < 12 ? growing : fixed) += std::abs(to_clip.data()[i]);
    }
    const double limit = clip_limit / 2;
    volume.largest_inside =
        static_cast<float>(std::clamp((limit - fixed) / (growing + 1), -1.0, limit));
    return volume;
}

Halfspace halfspace_of(const Plane& plane) noexcept {
    const auto& [normal, offset] = plane;
    return with_doubt({.value = {normal.x, normal.y, normal.z, offset}, .terms = {}});
}

} // namespace frusta::detail
