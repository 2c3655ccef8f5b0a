// The last step of baking: a box of floats around each block.
#pragma once

#include "store/baked_layout.hpp"

#include <cmath>
#include <limits>

namespace frusta::detail {

/// The least and the greatest of some finite values, of which there is at least one.
template <class Real>
std::pair<Real, Real> extremes_of(const Real* values, std::size_t count) {
    // Separate running extremes, which the compiler keeps in the lanes of a register.
    constexpr std::size_t lanes = 32;
    Real low[lanes];
    Real high[lanes];
    std::fill_n(low, lanes, values[0]);
    std::fill_n(high, lanes, values[0]);
    for_each_piece({0, count}, lanes, [&](Range piece) {
        for (std::size_t lane = 0; lane < piece.count; ++lane) {
            const Real value = values[piece.first + lane];
            low[lane] = value < low[lane] ? value : low[lane];
            high[lane] = value > high[lane] ? value : high[lane];
        }
    });
    return {*std::min_element(low, low + lanes), *std::max_element(high, high + lanes)};
}

/// A float no less than the exact `value - origin`.
inline float float_at_least(double value, double origin) {
    constexpr float most = std::numeric_limits<float>::max();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const double offset = value - origin;
    // One step up covers both the subtraction's rounding and the narrowing.
    return offset >= most
               ? infinity
               : std::nextafter(static_cast<float>(std::max(offset, double{-most})), infinity);
}

/// Writes the entry of `block`, which holds `points`.
template <class Real>
void describe_baked_block(const BakedCloud& cloud, std::size_t block, Range points) {
    const double origin[] = {cloud.origin.x, cloud.origin.y, cloud.origin.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] =
            extremes_of(BakedPoints<Real>::of(cloud).axes[axis] + points.first, points.count);
        float& least = cloud.blocks.column<float>(axis)[block];
        float& most = cloud.blocks.column<float>(3 + axis)[block];
        if constexpr (std::is_same_v<Real, float>) {
            least = low;
            most = high;
        } else {
            least = -float_at_least(-low, -origin[axis]);
            most = float_at_least(high, origin[axis]);
        }
    }
    baked_block_ends(cloud)[block] = static_cast<std::uint32_t>(points.end());
}

} // namespace frusta::detail
