// The first step of baking: dividing space into regions whose points fit in the cache.
//
// The regions are the leaves of a k-d tree that is built on a sample, as in sample sort. It splits
// at medians, so they hold about equally many points however uneven the cloud is.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace frusta::detail {

/// More than 2^10 regions are slow to deal points to.
constexpr std::size_t deepest_region_tree = 10;

template <class Real>
class RegionTree {
public:
    struct Point {
        Real at[3];
    };

    /// Node n has the children 2n and 2n + 1, and the root is node 1.
    struct Split {
        Real least_above;
        std::uint32_t axis;
    };

    static constexpr std::size_t samples_per_region = 16;

    static std::size_t depth_for(std::size_t points) {
        constexpr std::size_t wanted_points = 32768;
        std::size_t depth = 0;
        while (depth < deepest_region_tree && (points >> depth) > wanted_points) {
            ++depth;
        }
        return depth;
    }

    /// `splits` has room for 2^depth. The sample is finite, and is reordered.
    RegionTree(std::span<Point> sample, std::size_t depth, Split* splits)
        : splits_(splits), depth_(depth) {
        build(1, sample);
    }

    std::size_t regions() const { return std::size_t{1} << depth_; }

    /// A point that is not finite gets `regions()`.
    void find_regions(const Real* const (&axes)[3], std::size_t count, std::uint16_t* out) const {
        constexpr std::size_t together = 8;
        std::size_t first = 0;
        for (; first + together <= count; first += together) {
            descend<together>(axes, first, out);
        }
        for (; first < count; ++first) {
            descend<1>(axes, first, out);
        }
        const auto none = static_cast<std::uint16_t>(regions());
        for (const Real* values : axes) {
            for (std::size_t i = 0; i < count; ++i) {
                out[i] = std::isfinite(values[i]) ? out[i] : none;
            }
        }
    }

    /// The coordinate that `rank` others are below. Those come first in the sample afterwards.
    static Real at_rank(std::span<Point> sample, std::size_t axis, std::size_t rank) {
        std::nth_element(
            sample.data(), &sample[rank], sample.data() + sample.size(),
            [axis](const Point& a, const Point& b) { return a.at[axis] < b.at[axis]; });
        return sample[rank].at[axis];
    }

private:
    /// Several points go down side by side, since each step waits for the one before.
    template <std::size_t count>
    void descend(const Real* const (&axes)[3], std::size_t first, std::uint16_t* out) const {
        const Real* const from[] = {axes[0] + first, axes[1] + first, axes[2] + first};
        std::size_t nodes[count];
        std::fill_n(nodes, count, 1);
        for (std::size_t level = 0; level < depth_; ++level) {
            for (std::size_t i = 0; i < count; ++i) {
                const Split& split = splits_[nodes[i]];
                nodes[i] = 2 * nodes[i] + (from[split.axis][i] >= split.least_above ? 1 : 0);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            out[first + i] = static_cast<std::uint16_t>(nodes[i] - regions());
        }
    }

    /// Across the axis on which the sample is widest, leaving out an eighth at each end, where the
    /// outliers are.
    static Split split_of(std::span<Point> sample) {
        Split best = {0, 0};
        Real widest = -1;
        for (std::uint32_t axis = 0; axis < 3 && !sample.empty(); ++axis) {
            const std::size_t half = sample.size() / 2;
            const std::size_t eighth = sample.size() / 8;
            const Real median = at_rank(sample, axis, half);
            const Real low = half == 0 ? median : at_rank(sample.first(half), axis, eighth);
            const Real high =
                at_rank(sample.subspan(half), axis, sample.size() - half - 1 - eighth);
            if (high - low > widest) {
                widest = high - low;
                best = {median > low ? median : high, axis}; // Ties must leave something below.
            }
        }
        return best;
    }

    void build(std::size_t node, std::span<Point> sample) {
        if (node >= regions()) {
            return;
        }
        const Split split = splits_[node] = split_of(sample);
        const auto above = std::partition(sample.begin(), sample.end(), [&](const Point& point) {
            return point.at[split.axis] < split.least_above;
        });
        build(2 * node, {sample.begin(), above});
        build(2 * node + 1, {above, sample.end()});
    }

    Split* splits_;
    std::size_t depth_;
};

} // namespace frusta::detail
