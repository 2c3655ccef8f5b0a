// The blocks of a baked cloud that may still show in an image, while they are being drawn to it.
#pragma once

#include "base/function_ref.hpp"
#include "ops/clouds/box_outline.hpp"
#include "store/baked_groups.hpp"

#include <frusta/containment.hpp>

namespace frusta::detail {

/// Borrows its arguments. It reads only the band of `mapping`, which no other task may write.
class UnhiddenBlocks {
public:
    /// Says which of some nodes are out of view.
    using Classify = FunctionRef<void(const BakedNodes& nodes, Containment* out)>;
    /// Draws those of some blocks that are not `outside`.
    using Draw = FunctionRef<void(Range blocks, const Containment* classes)>;

    UnhiddenBlocks(const CloudCamera& viewpoint, const BakedCloud& cloud, const ImageState& image,
                   const ImageMapping& mapping, const SquareSizing& sizing) noexcept
        : cloud_(cloud), image_(image),
          outliner_(viewpoint, cloud.origin, mapping, sizing, image.scale),
          least_area_(static_cast<std::size_t>(sizing.least * sizing.least)) {}

    /// Goes from near to far, so that what is drawn hides as much as it can.
    void for_each_group(Classify classify, Draw draw) const noexcept;

private:
    bool may_show(const BakedNodes& node, const BoxOutline& outline) const;
    bool may_show(const BakedNodes& node) const;
    bool drop_hidden(const BakedNodes& blocks, Containment* classes) const;

    const BakedCloud& cloud_;
    const ImageState& image_;
    BoxOutliner outliner_;
    std::size_t least_area_; // Of a point's square.
};

} // namespace frusta::detail
