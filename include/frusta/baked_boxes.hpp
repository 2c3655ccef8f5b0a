// Bounds that do not move, arranged so that a cull costs only what it keeps.
#pragma once

#include <frusta/detail/box_tree.hpp>
#include <frusta/object_culling.hpp>

namespace frusta {

/// A read-only copy of boxes or of objects, in a tree. `Frustum::cull`, `ConvexVolume::cull` and
/// `view_masks` take it. Movable, and safe to share.
class BakedBoxes {
public:
    /// Empty.
    BakedBoxes() noexcept = default;

    /// Takes 34 bytes a box, and baking needs 32 more. At most 2^32 - 1 boxes.
    ///
    /// It runs on the threads of `options`, and makes the same tree whatever the options are. Only
    /// the calling thread uses the allocator.
    FRUSTA_API static Result<BakedBoxes> create(const Boxes& boxes, const Allocator& allocator = {},
                                                const Options& options = {}) noexcept;

    /// A volume then keeps what `cull_objects` would. Takes 122 bytes an object.
    FRUSTA_API static Result<BakedBoxes> create(const Objects& objects,
                                                const Allocator& allocator = {},
                                                const Options& options = {}) noexcept;

    /// The number of boxes or objects that it was made from.
    std::size_t size() const noexcept { return tree_.size; }

    /// Leaves `other` empty.
    BakedBoxes(BakedBoxes&& other) noexcept { *this = std::move(other); }
    BakedBoxes& operator=(BakedBoxes&& other) noexcept {
        tree_ = std::exchange(other.tree_, detail::BoxTree());
        return *this;
    }

    /// Not part of the API.
    const detail::BoxTree& internal_tree() const noexcept { return tree_; }

private:
    detail::BoxTree tree_;
};

/// Lists the boxes that any of up to 32 views keeps, and returns how many. Bit v of `masks[i]` is
/// set exactly if `views[v].cull` keeps box `kept[i]`. The two have equal sizes, and need room as
/// `cull` does. It runs on the first view's threads. A wide calibrated camera's volume counts as
/// up to eight views toward the 32.
FRUSTA_API Result<std::size_t> view_masks(std::span<const ConvexVolume> views,
                                          const BakedBoxes& boxes, std::span<std::uint32_t> kept,
                                          std::span<std::uint32_t> masks) noexcept;

} // namespace frusta
