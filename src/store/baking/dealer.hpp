// Moving points to their regions in the store.
//
// Writing each point to four arrays, at any of a thousand places, would miss the cache and the TLB
// four times. So points first gather in a small hand for each region: software write combining.
#pragma once

#include "base/prefetch.hpp"
#include "store/baked_layout.hpp"
#include "store/baking/regions.hpp"

namespace frusta::detail {

/// Deals one task's points, keeping their order within each region.
template <class Real>
class RegionDealer {
public:
    static constexpr std::size_t hand_size = 16;

    struct Card {
        Real at[3];
        std::uint32_t index;
    };
    struct Hand {
        Card cards[hand_size];
    };

    /// `places` says where in `to` the task's points of each region start. There is a hand for
    /// each.
    RegionDealer(const BakedPoints<Real>& to, std::span<std::uint32_t> places, Hand* hands)
        : to_(to), places_(places), hands_(hands) {}

    /// Drops a point whose region is past the last.
    void deal(Range block, const Real* const (&axes)[3], const std::uint16_t* regions) {
        const Real* const x = axes[0];
        const Real* const y = axes[1];
        const Real* const z = axes[2];
        for (std::size_t i = 0; i < block.count; ++i) {
            const std::size_t region = regions[i];
            if (region == places_.size()) {
                continue;
            }
            hands_[region].cards[held_[region]] = {{x[i], y[i], z[i]},
                                                   static_cast<std::uint32_t>(block.first + i)};
            if (++held_[region] == hand_size) {
                lay_down(region, hand_size);
            }
        }
    }

    void finish() {
        for (std::size_t region = 0; region < places_.size(); ++region) {
            lay_down(region, held_[region]);
        }
    }

private:
    /// It was finite when its region was found, but another thread may have changed it since. The
    /// later steps would then index with NaN, or never end.
    static Real finite(Real value) { return std::isfinite(value) ? value : 0; }

    void lay_down(std::size_t region, std::size_t count) {
        const BakedPoints<Real> to = to_.from(places_[region]);
        const Hand hand = hands_[region]; // A copy, which the compiler knows that nothing overlaps.
        const auto write = [&](auto* array, auto value_of) {
            for (std::size_t i = 0; i < count; ++i) {
                array[i] = value_of(hand.cards[i]);
            }
            // There are too many places for the CPU to see that each moves steadily on.
            for (std::size_t ahead = hand_size * sizeof *array; ahead != 0; ahead -= cache_line) {
                prefetch_line(array + count, ahead - 1);
            }
        };
        for (std::size_t axis = 0; axis < 3; ++axis) {
            write(to.axes[axis], [axis](const Card& card) { return finite(card.at[axis]); });
        }
        write(to.indices, [](const Card& card) { return card.index; });
        places_[region] += static_cast<std::uint32_t>(count);
        held_[region] = 0;
    }

    BakedPoints<Real> to_;
    std::span<std::uint32_t> places_;
    Hand* hands_;
    std::uint16_t held_[std::size_t{1} << deepest_region_tree] = {};
};

} // namespace frusta::detail
