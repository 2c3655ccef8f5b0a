// How a BakedBoxes lies in memory, for the code that bakes it and the code that culls it.
//
// The tree has no pointers. Box i of group g is the one around group 16 g + i of the level below.
// Level 0 holds the leaves, and level 1 a group for each bundle. Spare places repeat the last box.
#pragma once

#include "base/range.hpp"
#include "kernels/box_tree/table.hpp"

#include <frusta/detail/box_tree.hpp>

namespace frusta::detail {

/// An object as the kernels for objects read it. Only they can judge one that crosses a side.
struct BakedObject {
    float bound[6];  ///< Min and max, or centre and radius.
    float model[16]; ///< Column-major.
};

class BoxTreeLevels {
public:
    /// `size` is not 0.
    explicit BoxTreeLevels(std::size_t size) : bundles_((size - 1) / bundle_size + 1) {
        starts_[1] = bundles_ * tree_width;
        for (std::size_t groups = bundles_; groups > 1; groups = divide_up(groups, tree_width)) {
            starts_[top_ + 1] = starts_[top_] + groups;
            ++top_;
        }
        starts_[top_ + 1] = starts_[top_] + 1;
    }

    std::size_t bundles() const { return bundles_; }
    /// The level that has one group. It is at least 1.
    std::size_t top() const { return top_; }
    /// A level's place among all the groups.
    Range operator[](std::size_t level) const {
        return {starts_[level], starts_[level + 1] - starts_[level]};
    }

private:
    std::size_t bundles_;
    std::size_t top_ = 1;
    std::size_t starts_[9] = {}; // Enough for 2^32 boxes.
};

inline BoxGroup* groups_of(const BoxTree& tree) {
    return tree.groups.column<BoxGroup>(0).data();
}

inline std::uint32_t* numbers_of(const BoxTree& tree) {
    return tree.numbers.column<std::uint32_t>(0).data();
}

/// In the order of the input. Null if the tree was made from boxes.
inline BakedObject* objects_of(const BoxTree& tree) {
    return tree.objects.size() != 0 ? tree.objects.column<BakedObject>(0).data() : nullptr;
}

} // namespace frusta::detail
