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
// The way may cross a thin *ring*, which lens_rings.cpp finds. That is left out of the field, and
// what the warp does within it does not count.
//
// Only + - * / and square roots are used, so that every system finds the same field.
#include "camera/lens_field.hpp"

#include "camera/lens_rings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace frusta::detail {
namespace {

/// A lens that folds nearer to its centre than this is refused.
constexpr double least_field_radius = 0x1p-10;
/// The field ends where the warp magnifies this much, before a kernel's products can overflow.
constexpr double greatest_magnification = 0x1p30;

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

DirectionSet folded_on(const WarpCircle& circle) {
    const auto& [around, outward, tangential, shift] = circle;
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

/// Takes circles from the centre outward. It places barriers by greedy interval stabbing: one is
/// added only when a fold that has none is about to end.
class FieldSurvey {
public:
    explicit FieldSurvey(const LensRings& rings) { field_.rings = rings; }

    const LensField& field() const { return field_; }

    /// Returns whether the field may go on beyond this circle.
    bool visit(double square, const WarpCircle& circle) {
        const bool clear = circle.surely_unfolded();
        const DirectionSet folded = clear ? 0 : folded_on(circle) & ~barred_;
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

/// The first squared radius, outside the rings and up to `end`, at which a float might get the
/// denominator's sign wrong.
double first_pole(const WarpProfile& profile, const LensRings& rings, double end) {
    double first = end;
    for (const double share : {-0x1p-20, 0x1p-20}) {
        for (const double pole : sign_changes(profile.denominator_raised(share), end)) {
            if (past_rings(rings, pole) == pole) {
                first = std::min(first, pole);
            }
        }
    }
    return first;
}

/// From one squared radius to the next.
constexpr double circle_ratio = 1 + 0x1p-5;

} // namespace

Result<LensField> find_lens_field(const LensWarp& warp, double largest_radius) {
    const WarpProfile profile(warp);
    const double largest = largest_radius * largest_radius;
    if (!warp.bends) {
        return LensField{static_cast<float>(largest), static_cast<float>(largest), {}, 0, {}};
    }
    const LensRings rings = find_lens_rings(profile, largest);
    const double end = first_pole(profile, rings, largest);
    const PolynomialRoots turns = profile.turning_points(end);
    constexpr double start = least_field_radius * least_field_radius;
    FieldSurvey survey(rings);
    for (double square = 0; square < end;) {
        double next = std::min(std::max(square * circle_ratio, start), end);
        const auto stop_at = [&](double place) {
            next = place > square ? std::min(next, place) : next;
        };
        std::for_each(turns.begin(), turns.end(), stop_at);
        for (std::size_t i = 0; i < rings.count; ++i) {
            stop_at(rings.each[i].from);
        }
        square = past_rings(rings, next);
        if (!survey.visit(square, profile.circle(square))) {
            break;
        }
    }
    if (survey.field().inner < start) {
        return Error::invalid_distortion;
    }
    LensField field = survey.field();
    // The kernels need not look for the rings that lie beyond it.
    while (field.rings.count != 0 && field.rings.each[field.rings.count - 1].from >= field.outer) {
        --field.rings.count;
    }
    return field;
}

float reach_of_warp(const LensWarp& warp, double warped_radius) {
    const WarpProfile profile(warp);
    const double beyond_rounding = warped_radius * (1 + 0x1p-10) + least_field_radius;
    double square = past_rings(warp.field.rings, beyond_rounding * beyond_rounding / 2);
    while (square < warp.field.outer && profile.least_warped_radius(square) <= beyond_rounding) {
        square = past_rings(warp.field.rings, square * circle_ratio);
    }
    return static_cast<float>(std::min(square, double{warp.field.outer}));
}

} // namespace frusta::detail
