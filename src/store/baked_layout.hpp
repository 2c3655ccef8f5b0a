// How a BakedStore lies in memory, for the code that bakes it and the code that views it.
#pragma once

#include "base/range.hpp"
#include "kernels/common/arrays.hpp"

#include <frusta/detail/baked_cloud.hpp>
#include <frusta/positions.hpp>

namespace frusta::detail {

/// No block has more points. Smaller blocks waste less at the sides of a view, and cost more to
/// classify.
constexpr std::size_t largest_baked_block = 1024;

/// The arrays of a cloud's points. `Real` is the type that its format names.
template <class Real>
struct BakedPoints {
    Real* axes[3];
    std::uint32_t* indices;

    static BakedPoints of(const BakedCloud& cloud) {
        const auto axis = [&](std::size_t i) { return cloud.coordinates.column<Real>(i).data(); };
        return {{axis(0), axis(1), axis(2)}, cloud.indices.column<std::uint32_t>(0).data()};
    }

    BakedPoints from(std::size_t first) const {
        return {{axes[0] + first, axes[1] + first, axes[2] + first}, indices + first};
    }
};

inline Positions baked_positions(const BakedCloud& cloud) {
    const std::size_t count = cloud.indices.size();
    if (cloud.format == Format::float64) {
        const auto [axes, indices] = BakedPoints<const double>::of(cloud);
        return Positions::planar_doubles({axes[0], count}, {axes[1], count}, {axes[2], count});
    }
    const auto [axes, indices] = BakedPoints<const float>::of(cloud);
    return Positions::planar({axes[0], count}, {axes[1], count}, {axes[2], count});
}

inline const std::uint32_t* baked_indices(const BakedCloud& cloud) {
    return cloud.indices.column<const std::uint32_t>(0).data();
}

/// For each block, the place after its last point.
inline std::span<std::uint32_t> baked_block_ends(const BakedCloud& cloud) {
    return cloud.blocks.column<std::uint32_t>(6);
}

/// The boxes of the blocks from `first` on, measured from the cloud's origin.
inline BoundsArrays baked_bounds(const BakedCloud& cloud, std::size_t first) {
    const auto plane = [&](std::size_t i) { return &cloud.blocks.column<const float>(i)[first]; };
    return {
        {plane(0), plane(1), plane(2), nullptr}, {plane(3), plane(4), plane(5), nullptr}, nullptr};
}

/// The points of some blocks, of which there is at least one.
inline Range points_of_blocks(const BakedCloud& cloud, Range blocks) {
    const std::span<const std::uint32_t> ends = baked_block_ends(cloud);
    const std::size_t first = blocks.first == 0 ? 0 : ends[blocks.first - 1];
    return {first, ends[blocks.end() - 1] - first};
}

/// The blocks that hold some of `points`.
inline Range blocks_of_points(const BakedCloud& cloud, Range points) {
    if (points.count == 0) {
        return {0, 0};
    }
    const std::span<const std::uint32_t> ends = baked_block_ends(cloud);
    const auto block_of = [&](std::size_t point) {
        return static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end(), point) -
                                        ends.begin());
    };
    const std::size_t first = block_of(points.first);
    return {first, block_of(points.end() - 1) + 1 - first};
}

} // namespace frusta::detail
