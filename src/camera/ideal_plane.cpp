#include "camera/ideal_plane.hpp"

#include "math/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace frusta::detail {
namespace {

/// For a pinhole, this is 89.986 degrees off the axis.
constexpr double largest_ideal_radius = 0x1p12;
constexpr double unseen = std::numeric_limits<double>::infinity();

double bent_radius(const BentAngle& bent, double angle) {
    Polynomial scale;
    std::copy_n(bent.terms, BentAngle::size, scale.terms.begin());
    return angle * scale(angle * angle);
}

/// The last angle whose radius is below this one.
double unbent_angle(const BentAngle& bent, double radius) {
    double low = 0;
    double high = bent.last_angle;
    for (int halving = 0; halving < 48; ++halving) {
        const double middle = (low + high) / 2;
        (bent_radius(bent, middle) < radius ? low : high) = middle;
    }
    return low;
}

double prepare_bent_angle(BentAngle& bent) {
    constexpr double pi = std::numbers::pi;
    Polynomial slope;
    for (std::size_t i = 0; i < BentAngle::size; ++i) {
        slope.terms[i] = static_cast<double>(2 * i + 1) * bent.terms[i];
    }
    const PolynomialRoots folds = sign_changes(slope, pi * pi);
    bent.last_angle = static_cast<float>(folds.count != 0 ? std::sqrt(folds.values[0]) : pi);
    bent.last_angle = static_cast<float>(unbent_angle(bent, largest_ideal_radius));
    return bent_radius(bent, bent.last_angle);
}

/// For a unit direction.
double unified_radius(const UnifiedLens& lens, double aside, double along) {
    const double z = along + lens.shift;
    const double radicand = lens.squash * aside * aside + z * z;
    const double root = std::sqrt(std::max(radicand, 0.0));
    const double divisor = lens.of_root * root + lens.of_z * z;
    const bool seen = radicand > 0 && divisor > 0 && lens.of_z * root + lens.of_root * z > 0 &&
                      1 + lens.shift * along >= 0;
    return seen ? aside / divisor : unseen;
}

double unified_angle(const UnifiedLens& lens, double square) {
    const auto root_of = [](double value) { return std::sqrt(std::max(value, 0.0)); };
    const double a = lens.of_root;
    const double c = lens.of_z;
    const double xi = lens.shift;
    const double s = lens.squash * square;
    const double z = (1 - a * a * s) / std::max(a * root_of(1 + (c * c - a * a) * s) + c, 0x1p-40);
    const double scale = (xi * z + root_of(z * z + (1 - xi * xi) * square)) / (z * z + square);
    return std::atan2(scale * std::sqrt(square), scale * z - xi);
}

double unified_end(const UnifiedLens& lens) {
    const double a = lens.of_root;
    const double c = lens.of_z;
    double inv_square = 1 / (largest_ideal_radius * largest_ideal_radius);
    // The second sphere folds, or the root vanishes, as in a pincushion.
    inv_square = std::max({inv_square, (a * a - c * c) * lens.squash, -c * c * lens.squash});
    double end = 1 / std::sqrt(inv_square);
    if (lens.shift > 1) { // The first sphere is seen from outside, as far as its outline.
        const double along = -1 / double{lens.shift} * (1 - 0x1p-40);
        end = std::min(end, unified_radius(lens, std::sqrt(1 - along * along), along));
    }
    return end * (1 - 0x1p-21); // The way back takes roots that vanish there.
}

} // namespace

double ideal_radius_at(const PreparedLens& lens, double angle) {
    const double aside = std::sin(angle);
    const double along = std::cos(angle);
    switch (lens.family) {
    case LensFamily::pinhole:
        return along > 0 ? aside / along : unseen;
    case LensFamily::bent_fisheye:
        angle = std::atan2(aside, along * lens.bent.z_scale);
        return angle < lens.bent.last_angle ? bent_radius(lens.bent, angle) : unseen;
    case LensFamily::unified:
        return unified_radius(lens.unified, aside, along);
    case LensFamily::fisheye:
    case LensFamily::spherical:
        break;
    }
    return angle;
}

double angle_of_ideal(const PreparedLens& lens, double square) {
    const double radius = std::sqrt(square);
    // Near a fold, a kernel's rounding of the radius is worth a wide angle.
    constexpr double rounded_up = 1 + 0x1p-17;
    switch (lens.family) {
    case LensFamily::pinhole:
        return std::atan(radius);
    case LensFamily::fisheye:
        return radius;
    case LensFamily::bent_fisheye: {
        const double angle = unbent_angle(lens.bent, radius * rounded_up);
        // As a float, half a turn is a little more, and its sine is negative.
        return std::atan2(std::abs(std::sin(angle)) * lens.bent.z_scale, std::cos(angle));
    }
    case LensFamily::unified:
        return unified_angle(lens.unified, square * rounded_up);
    case LensFamily::spherical:
        break;
    }
    return std::numbers::pi;
}

double prepare_ideal_plane(PreparedLens& lens) {
    lens.wide = lens.family != LensFamily::pinhole;
    lens.central_scale = 1;
    switch (lens.family) {
    case LensFamily::fisheye:
        return std::numbers::pi;
    case LensFamily::bent_fisheye:
        lens.central_scale = lens.bent.terms[0] / lens.bent.z_scale;
        return prepare_bent_angle(lens.bent);
    case LensFamily::unified:
        lens.central_scale =
            1 / ((lens.unified.of_root + lens.unified.of_z) * (1 + lens.unified.shift));
        return unified_end(lens.unified);
    case LensFamily::pinhole:
    case LensFamily::spherical:
        break;
    }
    return largest_ideal_radius;
}

} // namespace frusta::detail
