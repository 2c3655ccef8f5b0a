// The points are radix sorted along a Morton curve, on a grid of 1024 cells a side. Halving the
// grid's cube again and again then cuts the sorted list, until a piece is small enough to be a
// block. So a block lies within one cell of an octree, and outliers get blocks of their own.
//
// Where the points are far denser than the grid, as when an outlier has stretched it, that piece is
// sorted again on a grid of its own.
#include "store/baking/blocks.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>

namespace frusta::detail {
namespace {

/// A Morton code in the high half, and the point's place in the low half.
using Key = std::uint64_t;

constexpr std::size_t grid_bits = 10;
constexpr std::size_t grid_side = std::size_t{1} << grid_bits;

std::uint32_t code_of(Key key) {
    return static_cast<std::uint32_t>(key >> 32);
}

std::uint32_t place_of(Key key) {
    return static_cast<std::uint32_t>(key);
}

/// 0 for the same cell of the grid, and 1 more for each doubling of the least cell that holds both.
std::size_t separation(Key a, Key b) {
    return static_cast<std::size_t>(31 - std::countl_zero(2 * code_of(a ^ b) + 1));
}

/// Each number with two zeros after each of its bits.
constexpr auto spread_bits = [] {
    std::array<std::uint32_t, grid_side> spread = {};
    for (std::size_t i = 1; i < grid_side; ++i) {
        spread[i] = spread[i / 2] << 3 | static_cast<std::uint32_t>(i % 2);
    }
    return spread;
}();

/// Least-significant-digit radix sort by code. `from` is spoilt.
void sort_by_code(Key* from, std::size_t count, Key* to) {
    std::uint32_t starts[3][grid_side] = {};
    const auto digit = [](Key key, std::size_t pass) {
        return (code_of(key) >> (pass * grid_bits)) % grid_side;
    };
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t pass = 0; pass < 3; ++pass) {
            ++starts[pass][digit(from[i], pass)];
        }
    }
    for (std::size_t pass = 0; pass < 3; ++pass) {
        std::uint32_t* const next = starts[pass];
        std::exclusive_scan(next, next + grid_side, next, std::uint32_t{0});
        for (std::size_t i = 0; i < count; ++i) {
            const Key key = from[i];
            to[next[digit(key, pass)]++] = key;
        }
        std::swap(from, to);
    }
}

/// A step that visits each of `count` places once, evenly spread at every stage: the golden ratio.
std::size_t golden_step(std::size_t count) {
    std::size_t step = count * 618 / 1000;
    while (std::gcd(step, count) != 1) {
        ++step;
    }
    return step;
}

/// Orders a block from coarse to fine. A point's separation from the one before it on the curve
/// says how large a cell it is the first point of. With the largest first, a prefix has a point in
/// every occupied cell of some size, so sparse parts of the block are kept as well as dense ones.
void order_coarse_to_fine(const Key* sorted, std::size_t count, Key* out) {
    constexpr std::size_t coarsest = 3 * grid_bits;
    std::uint8_t ranks[largest_baked_block];
    std::uint32_t next[coarsest + 1] = {1};
    ranks[0] = 0;
    for (std::size_t i = 1; i < count; ++i) {
        const std::size_t rank = coarsest - separation(sorted[i - 1], sorted[i]);
        ranks[i] = static_cast<std::uint8_t>(rank);
        ++next[rank];
    }
    std::exclusive_scan(next, next + coarsest + 1, next, std::uint32_t{0});
    const std::size_t step = golden_step(count);
    for (std::size_t done = 0, i = 0; done < count; ++done) {
        out[next[ranks[i]]++] = sorted[i];
        i = i + step < count ? i + step : i + step - count;
    }
}

template <class Real>
class Arranger {
public:
    Arranger(const BakedPoints<Real>& points, std::size_t count, Key* scratch, std::uint16_t* sizes)
        : points_(points), count_(count), keys_(scratch), arranged_(scratch + count),
          sizes_(sizes) {}

    std::size_t run() {
        std::iota(keys_, keys_ + count_, Key{0}); // All in one cell, so the first step is a sort.
        cut_into_blocks();
        for (Real* values : points_.axes) {
            rearrange(values);
        }
        rearrange(points_.indices);
        return blocks_;
    }

private:
    /// A piece that spans no more than 32 cells a side is too coarsely sorted to order a block by.
    static constexpr std::size_t least_separation = 3 * 5 + 1;
    /// So few points are drawn together or not at all, and their order is not worth a sort.
    static constexpr std::size_t few = 16;

    void cut_into_blocks() {
        // The larger part of each cut waits, so each piece that waits halves what is left.
        Range waiting[32] = {{0, count_}};
        for (std::size_t pieces = 1; pieces != 0;) {
            Range piece = waiting[--pieces];
            while (prepare_to_cut(piece)) {
                const std::size_t below = count_in_lower_half(piece);
                const Range low = {piece.first, below};
                const Range high = {piece.first + below, piece.count - below};
                piece = low.count < high.count ? low : high;
                waiting[pieces++] = low.count < high.count ? high : low;
            }
            // Only points that coincide can be more than one block here.
            for_each_piece(piece, largest_baked_block, [&](Range block) {
                order_coarse_to_fine(keys_ + block.first, block.count, arranged_ + block.first);
                sizes_[block.first] = static_cast<std::uint16_t>(block.count);
                ++blocks_;
            });
        }
    }

    std::size_t span_of(Range piece) const {
        return separation(keys_[piece.first], keys_[piece.end() - 1]);
    }

    /// Sorts the piece more finely if it needs that, and returns whether to cut it.
    bool prepare_to_cut(Range piece) {
        return piece.count > few &&
               (span_of(piece) >= least_separation || sort_on_own_grid(piece)) &&
               piece.count > largest_baked_block;
    }

    /// Of the least cell that holds the piece.
    std::size_t count_in_lower_half(Range piece) const {
        const Key upper = Key{1} << (31 + span_of(piece));
        const Key* const first = keys_ + piece.first;
        const auto is_lower = [upper](Key key) { return (key & upper) == 0; };
        return static_cast<std::size_t>(std::partition_point(first, first + piece.count, is_lower) -
                                        first);
    }

    /// Returns false, and does nothing, if the points coincide.
    bool sort_on_own_grid(Range piece) {
        const std::span<Key> keys(keys_ + piece.first, piece.count);
        const BakedPoints<Real> points = points_;
        constexpr Real most = std::numeric_limits<Real>::max();
        Real low[] = {most, most, most};
        Real high[] = {-most, -most, -most};
        for (const Key key : keys) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Real value = points.axes[axis][place_of(key)];
                low[axis] = std::min(low[axis], value);
                high[axis] = std::max(high[axis], value);
            }
        }
        // In halves, whose differences cannot overflow.
        const auto from_low = [&](Real value, std::size_t axis) {
            return value / 2 - low[axis] / 2;
        };
        const Real side =
            std::max({from_low(high[0], 0), from_low(high[1], 1), from_low(high[2], 2)});
        if (side < std::numeric_limits<Real>::min() * Real{grid_side}) {
            return false;
        }
        const Real scale = (Real{grid_side} - Real{0.5}) / side;
        Key* const unsorted = arranged_ + piece.first;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::uint32_t place = place_of(keys[i]);
            std::uint32_t code = 0;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Real cell = from_low(points.axes[axis][place], axis) * scale;
                code = 2 * code + spread_bits[static_cast<std::uint32_t>(cell)];
            }
            unsorted[i] = Key{code} << 32 | place;
        }
        sort_by_code(unsorted, keys.size(), keys.data());
        return true;
    }

    /// By way of the sorted keys' memory, which is free by now.
    template <class T>
    void rearrange(T* values) const {
        auto* const moved = reinterpret_cast<std::byte*>(keys_);
        const std::span<const Key> order(arranged_, count_);
        for (std::size_t i = 0; i < order.size(); ++i) {
            std::memcpy(moved + i * sizeof(T), values + place_of(order[i]), sizeof(T));
        }
        std::memcpy(values, moved, order.size() * sizeof(T));
    }

    BakedPoints<Real> points_;
    std::size_t count_;
    Key* keys_;     // In Morton order.
    Key* arranged_; // In the final order, for the blocks that are done.
    std::uint16_t* sizes_;
    std::size_t blocks_ = 0;
};

} // namespace

template <class Real>
std::size_t arrange_in_blocks(const BakedPoints<Real>& points, std::size_t count,
                              std::uint64_t* scratch, std::uint16_t* sizes) noexcept {
    return count == 0 ? 0 : Arranger<Real>(points, count, scratch, sizes).run();
}

template std::size_t arrange_in_blocks(const BakedPoints<float>&, std::size_t, std::uint64_t*,
                                       std::uint16_t*) noexcept;
template std::size_t arrange_in_blocks(const BakedPoints<double>&, std::size_t, std::uint64_t*,
                                       std::uint16_t*) noexcept;

} // namespace frusta::detail
