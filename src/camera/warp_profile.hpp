// A lens's warp in double, a circle at a time, for finding its field.
#pragma once

#include "math/polynomial.hpp"

#include <frusta/detail/prepared_lens.hpp>

#include <cmath>

namespace frusta::detail {

struct PlaneVector {
    double x, y;

    double dot(const PlaneVector& other) const { return x * other.x + y * other.y; }
    double cross(const PlaneVector& other) const { return x * other.y - y * other.x; }
    double length() const { return std::sqrt(dot(*this)); }
};

/// The warp on one circle. In the direction u, the Jacobian's determinant is
/// `(around + tangential . u) * (outward + (2 tangential + shift) . u)`
/// `- (u x shift) * (u x tangential)`.
struct WarpCircle {
    double around;  ///< How much the radial terms stretch the circle.
    double outward; ///< How much they stretch its radius.
    PlaneVector tangential;
    PlaneVector shift;

    bool surely_unfolded() const {
        const double least_around = around - tangential.length();
        const double least_outward = outward - 2 * tangential.length() - shift.length();
        return least_around > 0 &&
               least_around * least_outward > shift.length() * tangential.length();
    }
};

/// A warp in double. Its radial terms scale a point by `numerator / denominator`, which are
/// polynomials in the squared radius.
class WarpProfile {
public:
    explicit WarpProfile(const LensWarp& warp) : warp_(warp) {
        denominator_.terms = {1, warp.divisor[0], warp.divisor[1], warp.divisor[2]};
        numerator_ = denominator_;
        for (std::size_t i = 0; i < 4; ++i) {
            numerator_.terms[i + 1] += warp.radial[i];
        }
        // The quotient rule, for the derivative of radius * numerator / denominator.
        for (std::size_t i = 0; i <= 4; ++i) {
            for (std::size_t j = 0; j <= 3; ++j) {
                const double weight = 1 + 2 * (static_cast<double>(i) - static_cast<double>(j));
                growth_.terms[i + j] += weight * numerator_.terms[i] * denominator_.terms[j];
            }
        }
    }

    const Polynomial& denominator() const { return denominator_; }

    /// The denominator, with each term raised by `share` of its magnitude.
    Polynomial denominator_raised(double share) const {
        Polynomial raised = denominator_;
        for (double& term : raised.terms) {
            term += share * std::abs(term);
        }
        return raised;
    }

    /// Each radial fold, however narrow, holds one of these squared radii.
    PolynomialRoots turning_points(double end) const {
        return sign_changes(growth_.derivative(), end);
    }

    WarpCircle circle(double square) const {
        const double radius = std::sqrt(square);
        const double divisor = denominator_(square);
        const auto shift = [&](const float* terms) {
            return 2 * radius * (terms[0] + 2 * square * terms[1]);
        };
        return {numerator_(square) / divisor,
                growth_(square) / (divisor * divisor),
                {radius * warp_.tangential[0], radius * warp_.tangential[1]},
                {shift(warp_.shift[0]), shift(warp_.shift[1])}};
    }

    /// No point of the circle is warped to nearer the centre than this.
    double least_warped_radius(double square) const {
        const auto sideways = [&](std::size_t axis) {
            return double{warp_.tangential[axis]} + warp_.shift[axis][0] +
                   square * warp_.shift[axis][1];
        };
        return std::sqrt(square) * numerator_(square) / denominator_(square) -
               square * PlaneVector{sideways(0), sideways(1)}.length();
    }

private:
    const LensWarp& warp_;
    Polynomial numerator_;
    Polynomial denominator_;
    Polynomial growth_;
};

} // namespace frusta::detail
