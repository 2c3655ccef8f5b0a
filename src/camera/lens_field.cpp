// A warp is a fit to the middle of a picture. Farther out it may fold back on itself, or pass a
// pole, and then it lays distant points over near ones. A point is in the field if the warp neither
// folds nor has a pole anywhere on the straight way to it from the centre.
//
// The warp folds where the determinant of its Jacobian stops being positive. Tangential and prism
// terms make that happen sooner in some directions than in others, so the field is no disc. It is
// described by circles instead:
//
//   Within `inner`, nothing folds. Most pictures lie wholly there.
//   By `outer`, every direction has folded, or a pole has come.
//   Between them, a kernel works out the determinant at the point itself. That would let in points
//   behind a fold, where the warp has turned outward again. So each fold that ends is crossed by a
//   *barrier*, and the determinant must also be positive where the way to the point meets those.
//
// Only + - * / and square roots are used, so that every system finds the same field.
#include "camera/lens_field.hpp"

#include "math/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace frusta::detail {
namespace {

/// A lens that folds nearer to its centre than this is refused.
constexpr double least_field_radius = 0x1p-10;
/// The field ends where the warp magnifies this much, before a kernel's products can overflow.
constexpr double greatest_magnification = 0x1p30;

struct PlaneVector {
    double x, y;

    double dot(const PlaneVector& other) const { return x * other.x + y * other.y; }
    double cross(const PlaneVector& other) const { return x * other.y - y * other.x; }
    double length() const { return std::sqrt(dot(*this)); }
};

/// One bit for each of the directions that are tried.
using DirectionSet = std::uint64_t;
constexpr int direction_count = 64;
constexpr DirectionSet every_direction = ~DirectionSet{0};

/// Unit vectors all the way round, from the tangent of the half angle.
PlaneVector tried_direction(int number) {
    constexpr int half = direction_count / 2;
    const double t = 2.0 * (number % half) / half - 1;
    const double scale = (number < half ? 1 : -1) / (1 + t * t);
    return {scale * (1 - t * t), scale * 2 * t};
}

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

    DirectionSet folded() const {
        DirectionSet set = 0;
        for (int number = 0; number < direction_count; ++number) {
            const PlaneVector u = tried_direction(number);
            const double a = around + tangential.dot(u);
            const double b = outward + 2 * tangential.dot(u) + shift.dot(u);
            const bool unfolded = a > 0 && a * b > u.cross(shift) * u.cross(tangential);
            set |= DirectionSet{unfolded ? 0U : 1U} << number;
        }
        return set;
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

    /// The squared radius, up to `end`, from which a float might get the denominator's sign wrong.
    double first_pole(double end) const {
        Polynomial least = denominator_;
        for (double& term : least.terms) {
            term -= 0x1p-20 * std::abs(term);
        }
        const PolynomialRoots poles = sign_changes(least, end);
        return poles.count != 0 ? poles.values[0] : end;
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

/// Takes circles from the centre outward. It places barriers by greedy interval stabbing: one is
/// added only when a fold that has none is about to end.
class FieldSurvey {
public:
    const LensField& field() const { return field_; }

    /// Returns whether the field may go on beyond this circle.
    bool visit(double square, const WarpCircle& circle) {
        const bool clear = circle.surely_unfolded();
        const DirectionSet folded = clear ? 0 : circle.folded() & ~barred_;
        const bool was_closed = (folded_ | barred_) == every_direction;
        if (circle.around > greatest_magnification) {
            return false;
        }
        if ((folded_ & ~folded) != 0) {
            if (was_closed || field_.barrier_count == LensField::most_barriers) {
                return false;
            }
            // The middle of the narrowest fold is the best guess for the directions beside it.
            field_.barriers[field_.barrier_count++] =
                static_cast<float>((newest_fold_ + field_.outer) / 2);
            barred_ |= folded_;
        }
        if ((folded & ~folded_) != 0) {
            newest_fold_ = square;
        }
        folded_ = folded & ~barred_;
        const bool all_clear_so_far = clear && field_.inner == field_.outer;
        field_.outer = static_cast<float>(square);
        if (all_clear_so_far) {
            field_.inner = field_.outer;
        }
        // One circle more than seems needed, for the directions between those that are tried.
        return !was_closed;
    }

private:
    LensField field_ = {};
    DirectionSet folded_ = 0; // On the last circle, and with no barrier yet.
    DirectionSet barred_ = 0;
    double newest_fold_ = 0;
};

/// From one squared radius to the next.
constexpr double circle_ratio = 1 + 0x1p-5;

} // namespace

Result<LensField> find_lens_field(const LensWarp& warp, double largest_radius) {
    const WarpProfile profile(warp);
    const double end = profile.first_pole(largest_radius * largest_radius);
    if (!warp.bends) {
        return LensField{static_cast<float>(end), static_cast<float>(end), {}, 0};
    }
    const PolynomialRoots turns = profile.turning_points(end);
    constexpr double start = least_field_radius * least_field_radius;
    FieldSurvey survey;
    double square = 0;
    for (std::size_t turn = 0; square < end;) {
        square = std::min(std::max(square * circle_ratio, start), end);
        if (turn < turns.count && turns.values[turn] <= square) {
            square = turns.values[turn++];
        }
        if (!survey.visit(square, profile.circle(square))) {
            break;
        }
    }
    if (survey.field().inner < start) {
        return Error::invalid_distortion;
    }
    return survey.field();
}

float reach_of_warp(const LensWarp& warp, double warped_radius) {
    const WarpProfile profile(warp);
    const double beyond_rounding = warped_radius * (1 + 0x1p-10) + least_field_radius;
    double square = beyond_rounding * beyond_rounding / 2;
    while (square < warp.field.outer && profile.least_warped_radius(square) <= beyond_rounding) {
        square *= circle_ratio;
    }
    return static_cast<float>(std::min(square, double{warp.field.outer}));
}

} // namespace frusta::detail
