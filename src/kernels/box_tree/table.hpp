// Kernels that cull the boxes of a tree. Sixteen boxes make a group. A group of the boxes that were
// baked is a leaf, and sixteen leaves with the group of the boxes around them are a bundle.
//
// A box is outside by the test of kernels/bounds. Each step of that is monotonic, and a parent has
// the largest doubt of its children. So a side that a parent is outside drops them all, and one
// that it is inside drops none and need not be tried on them.
#pragma once

#include "kernels/common/arrays.hpp"

#include <frusta/detail/side_list.hpp>

namespace frusta::detail {

/// The same on every backend, so that all keep one order.
constexpr std::size_t tree_width = 16;
constexpr std::size_t bundle_size = tree_width * tree_width;
constexpr std::uint32_t whole_group = (1U << tree_width) - 1;

struct BoxGroup {
    float high[3][tree_width];
    float low[3][tree_width];
    /// `Volume::tolerance` times the magnitude. Where it is infinite, a box crosses every side.
    float doubt[tree_width];
};

/// A word for each box of a group, or for each leaf of a bundle.
struct GroupWords {
    std::uint32_t of[tree_width];
};

/// Bit s of `chosen` stands for side s.
struct ChosenSides {
    const Halfspace* all;
    std::uint32_t chosen;
};

/// Sets of boxes and of leaves are bits too.
struct BoxTreeKernels {
    /// Returns the boxes that are not outside, and gives each of those the sides that it crosses.
    std::uint32_t (*classify)(ChosenSides sides, const BoxGroup& group, GroupWords& crossed);

    /// Returns the leaves that are not outside, and gives every leaf its boxes that are not. Of
    /// those, `crossing` gets the ones that cross a side, unless it is null.
    std::uint32_t (*cull_bundle)(ChosenSides sides, const BoxGroup& parents, const BoxGroup* leaves,
                                 GroupWords& kept, GroupWords* crossing);

    /// Writes the `values` of a bundle's `kept` boxes as far as they fit, and returns how many
    /// there are. Only `leaves` have any. All of the room may be written.
    std::size_t (*list)(std::uint32_t leaves, const GroupWords& kept, const std::uint32_t* values,
                        std::uint32_t* out, std::size_t room);

    /// Sets `bit` in the `marks` of the same boxes.
    void (*mark)(std::uint32_t leaves, const GroupWords& kept, std::uint32_t bit,
                 std::uint32_t* marks);
};

} // namespace frusta::detail
