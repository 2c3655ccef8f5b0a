// A rational model has more freedom than most lenses need. A fit spends the rest on a factor that
// its numerator and its denominator nearly share, and that factor may vanish inside the picture.
// Around such a root r0, the warped radius is a smooth curve plus c / (r - r0), for a tiny c:
//
//   If c is negative, it runs off to infinity, and comes back from the other side.
//   If c is positive, it folds, does the same backward, and unfolds.
//
// Either way it is sound from about sqrt(|c|) off the root. Two roots that just miss the real line
// leave a wrinkle instead, which may fold too. The ring is the thinnest that leaves the rest of the
// warp one-to-one. Where no thin ring does, the lens really ends.
#include "camera/lens_rings.hpp"

#include <algorithm>
#include <optional>

namespace frusta::detail {
namespace {

// A ring's spread is half its width, as a share of its radius.
constexpr double least_spread = 0x1p-11;
constexpr double greatest_spread = 0.1;
constexpr double spread_ratio = 1 + 0x1p-7;

/// Where the denominator vanishes, or nearly does.
struct Root {
    double square;
    double spread; ///< Of the dip, or of the poles that a ring must hold.
    bool is_pole;
};

LensRing ring_around(double square, double spread) {
    return {static_cast<float>(square * (1 - spread) * (1 - spread)),
            static_cast<float>(square * (1 + spread) * (1 + spread))};
}

/// Whether the warp goes on from the ring's outer edge as if the ring were not there.
bool is_bridged(const WarpProfile& profile, const LensRing& ring) {
    const auto is_sound = [&](double square) {
        // Nearer to a root, a float's rounding would be much of the denominator.
        const bool keeps_sign = profile.denominator_raised(0x1p-15)(square) *
                                    profile.denominator_raised(-0x1p-15)(square) >
                                0;
        return keeps_sign && profile.circle(square).surely_unfolded();
    };
    if (!is_sound(ring.from) || !is_sound(ring.to)) {
        return false;
    }
    const WarpCircle before = profile.circle(ring.from);
    const WarpCircle after = profile.circle(ring.to);
    const double inner = std::sqrt(double{ring.from});
    const double outer = std::sqrt(double{ring.to});
    const double sideways = 2 * after.tangential.length() + after.shift.length();
    return outer * after.around - inner * before.around >= (outer - inner) * sideways;
}

/// Widens a ring until it is bridged, and stays so while it grows well beyond that.
std::optional<LensRing> thinnest_ring(const WarpProfile& profile, const Root& root) {
    std::optional<LensRing> thinnest;
    double wild = root.spread;
    bool was_bridged = !root.is_pole;
    double spread = least_spread + (root.is_pole ? root.spread : 0);
    while (spread < greatest_spread && !(was_bridged && spread > 4 * wild + least_spread)) {
        const LensRing ring = ring_around(root.square, spread);
        const bool bridged = is_bridged(profile, ring);
        if (bridged && !was_bridged) {
            thinnest = ring;
            wild = std::max(wild, spread);
        }
        was_bridged = bridged;
        spread *= spread_ratio;
    }
    return thinnest;
}

/// Calls `use(root)` for each, from the centre outward. A cubic has at most three.
template <class Use>
void for_each_root(const Polynomial& denominator, double end, Use use) {
    const PolynomialRoots poles = sign_changes(denominator, end);
    const double* pole = poles.begin();
    const auto use_poles_before = [&](double square) {
        for (; pole != poles.end() && *pole < square; ++pole) {
            use(Root{*pole, 0, true});
        }
    };
    const Polynomial slope = denominator.derivative();
    for (const double turn : sign_changes(slope, end)) {
        use_poles_before(turn);
        const double value = denominator(turn);
        const double bend = slope.derivative()(turn);
        if (turn > 0 && bend != 0 && value * bend >= 0) {
            // A parabola's roots lie this far off the real line.
            const double spread = std::sqrt(2 * value / bend) / (2 * turn);
            if (spread < greatest_spread) {
                use(Root{turn, spread, false});
            }
        }
    }
    use_poles_before(end);
}

} // namespace

LensRings find_lens_rings(const WarpProfile& profile, double end) {
    LensRings rings = {};
    for_each_root(profile.denominator(), end, [&](const Root& root) {
        std::optional<LensRing> ring = thinnest_ring(profile, root);
        std::size_t place = rings.count;
        while (ring && place != 0 && ring->from <= rings.each[place - 1].to) {
            // Rings that meet become one.
            --place;
            const double inner = std::sqrt(double{std::min(ring->from, rings.each[place].from)});
            const double outer = std::sqrt(double{std::max(ring->to, rings.each[place].to)});
            const double middle = (inner + outer) / 2;
            ring = thinnest_ring(profile, {middle * middle, outer / middle - 1, true});
        }
        if (ring && ring->to < end && place < LensRings::most) {
            rings.each[place] = *ring;
            rings.count = place + 1;
        }
    });
    return rings;
}

double past_rings(const LensRings& rings, double square) {
    for (std::size_t i = 0; i < rings.count; ++i) {
        if (rings.each[i].from < square && square < rings.each[i].to) {
            return rings.each[i].to;
        }
    }
    return square;
}

} // namespace frusta::detail
