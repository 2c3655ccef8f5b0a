// A k-d tree of the centres. Each cut goes across the widest axis, at the roundest place in the
// list and not in space, so that every group is full however uneven the world is.
//
// A large box would swell every box around it. So before a cut, those that are large beside the
// piece are moved to its end, where they share groups with one another.
#include "store/baking/box_order.hpp"

#include "base/attributes.hpp"
#include "exec/tasks.hpp"
#include "kernels/box_tree/table.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace frusta::detail {
namespace {

/// In quarters, so that the difference of two cannot overflow.
float place_of(const LooseBox& box, std::size_t axis) {
    return 0.125f * box.low[axis] + 0.125f * box.high[axis];
}

/// In the same unit. The doubt counts, so that a box that could be anywhere is the largest.
float size_of(const LooseBox& box) {
    const auto along = [&](std::size_t axis) {
        return std::abs(0.25f * box.high[axis] - 0.25f * box.low[axis]);
    };
    return std::max({along(0), along(1), along(2), box.doubt});
}

/// Moves those to the front, and returns how many they are. It judges a word's worth before it
/// moves any, so that no branch is mispredicted and no load waits for a store.
template <class GoesFirst>
FRUSTA_NOINLINE std::size_t partition_boxes(std::span<LooseBox> boxes, GoesFirst goes_first) {
    std::size_t front = 0;
    for_each_piece({0, boxes.size()}, 64, [&](Range piece) {
        std::uint64_t moving = 0;
        for (std::size_t i = piece.end(); i != piece.first; --i) {
            moving = 2 * moving + (goes_first(boxes[i - 1]) ? 1 : 0);
        }
        for (; moving != 0; moving &= moving - 1) {
            const auto lowest = static_cast<std::size_t>(std::countr_zero(moving));
            std::swap(boxes[piece.first + lowest], boxes[front++]);
        }
    });
    return front;
}

/// A place that about `wanted` of the boxes lie below, from a few at scattered places in the list.
float guess_pivot(std::span<const LooseBox> boxes, std::size_t axis, std::size_t wanted) {
    constexpr std::size_t most = 15;
    const std::size_t taken = boxes.size() > 256 ? most : 3;
    float sample[most];
    auto share = static_cast<std::uint32_t>(boxes.size() * 40503);
    for (std::size_t i = 0; i < taken; ++i) {
        share += 0x9E3779B9U;
        const auto chosen = static_cast<std::size_t>(std::uint64_t{share} * boxes.size() >> 32);
        float value = place_of(boxes[chosen], axis);
        for (std::size_t k = 0; k < i; ++k) {
            const float held = sample[k];
            sample[k] = std::min(held, value);
            value = std::max(held, value);
        }
        sample[i] = value;
    }
    return sample[std::uint64_t{wanted} * taken / boxes.size()];
}

/// Quickselect. Not std::nth_element, which is slower, and leaves another order in each library.
void move_lowest_first(std::span<LooseBox> boxes, std::size_t axis, std::size_t wanted) {
    while (wanted != 0 && wanted < boxes.size()) {
        const float pivot = guess_pivot(boxes, axis, wanted);
        std::size_t below = partition_boxes(
            boxes, [=](const LooseBox& box) { return place_of(box, axis) < pivot; });
        if (below > wanted) {
            boxes = boxes.first(below);
            continue;
        }
        if (below == 0) {
            below = partition_boxes(
                boxes, [=](const LooseBox& box) { return place_of(box, axis) <= pivot; });
        }
        boxes = boxes.subspan(below);
        wanted -= std::min(below, wanted);
    }
}

struct Spread {
    std::size_t axis; ///< The widest.
    float width;
};

/// Of a few dozen of the boxes, which seldom include an outlier.
FRUSTA_NOINLINE Spread spread_of(std::span<const LooseBox> boxes) {
    float low[3];
    float high[3];
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = high[axis] = place_of(boxes[0], axis);
    }
    const std::size_t step = boxes.size() / 32 | 1;
    for (std::size_t i = step; i < boxes.size(); i += step) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], place_of(boxes[i], axis));
            high[axis] = std::max(high[axis], place_of(boxes[i], axis));
        }
    }
    Spread widest = {0, 0};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (high[axis] - low[axis] > widest.width) {
            widest = {axis, high[axis] - low[axis]};
        }
    }
    return widest;
}

bool is_within_a_leaf(Range piece) {
    return piece.count == 0 || piece.first / tree_width == (piece.end() - 1) / tree_width;
}

/// Returns the lower, the upper and the large boxes of a piece that is not within a leaf.
FRUSTA_NOINLINE std::array<Range, 3> cut(LooseBox* all, Range piece) {
    std::span boxes(all + piece.first, piece.count);
    Spread spread = spread_of(boxes);
    const auto is_small = [&](const LooseBox& box) { return size_of(box) <= spread.width / 2; };
    // Among a few leaves, a large box spoils one wherever it goes.
    if (piece.count >= bundle_size && !std::ranges::all_of(boxes, is_small)) {
        if (const std::size_t count = partition_boxes(boxes, is_small); count != 0) {
            boxes = boxes.first(count);
            spread = spread_of(boxes);
        }
    }
    const std::size_t last = piece.first + boxes.size() - 1;
    const std::size_t middle = last & ~(std::bit_floor((piece.first ^ last) | 1) - 1);
    move_lowest_first(boxes, spread.axis, middle - piece.first);
    return {{{piece.first, middle - piece.first},
             {middle, last + 1 - middle},
             {last + 1, piece.count - boxes.size()}}};
}

FRUSTA_NOINLINE void cut_into_leaves(LooseBox* all, Range piece) {
    if (!is_within_a_leaf(piece)) {
        for (const Range part : cut(all, piece)) {
            cut_into_leaves(all, part);
        }
    }
}

} // namespace

void put_in_tree_order(const ParallelFor& parallel, std::span<LooseBox> boxes) noexcept {
    // The first cuts are made in rounds, until no piece is more than a task's share.
    constexpr std::size_t most_wanted = 64;
    const std::size_t share =
        boxes.size() / Tasks(parallel, boxes.size(), work_of_baking_a_box).count();
    const auto is_too_large = [&](Range piece) { return piece.count > share; };
    Range pieces[3 * most_wanted] = {{0, boxes.size()}};
    std::size_t count = 1;
    const auto for_each_piece_at_once = [&](FunctionRef<void(std::size_t)> body) {
        Tasks(parallel, count, Tasks::least_work, most_wanted).for_each([&](Range some) {
            for (std::size_t i = some.first; i < some.end(); ++i) {
                body(i);
            }
        });
    };
    while (count <= most_wanted && std::any_of(pieces, pieces + count, is_too_large)) {
        for_each_piece_at_once([&](std::size_t i) {
            const std::array<Range, 3> parts = is_too_large(pieces[i])
                                                   ? cut(boxes.data(), pieces[i])
                                                   : std::array<Range, 3>{pieces[i]};
            for (std::size_t part = 0; part < 3; ++part) {
                pieces[part * count + i] = parts[part];
            }
        });
        count = static_cast<std::size_t>(
            std::remove_if(pieces, pieces + 3 * count, is_within_a_leaf) - pieces);
    }
    for_each_piece_at_once([&](std::size_t i) { cut_into_leaves(boxes.data(), pieces[i]); });
}

} // namespace frusta::detail
