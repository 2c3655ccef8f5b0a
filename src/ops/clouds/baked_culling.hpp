// Passing over the blocks of a baked cloud that a query cannot reach.
#pragma once

#include "ops/calibrated/calibrated_input.hpp"
#include "store/baked_layout.hpp"

#include <frusta/containment.hpp>
#include <frusta/projector.hpp>

namespace frusta::detail {

/// How many blocks are classified together, on the stack.
constexpr std::size_t baked_blocks_at_once = 256;

/// A rectangle within the view, in clip x and y over w.
struct ClipWindow {
    double low[2];
    double high[2];
};

/// Classifies the blocks of a cloud against a projector's view.
class BakedFrustum {
public:
    BakedFrustum(const Projector& projector, const BakedCloud& cloud, SideLimits sides) noexcept;

    /// Also leaves out blocks that miss `window`. Only `outside` can be trusted after this.
    void narrow_to(const ClipWindow& window) noexcept;

    void classify(const BoundsArrays& boxes, std::size_t count, Containment* out) const noexcept;
    void classify(Range blocks, Containment* out) const noexcept {
        classify(baked_bounds(cloud_, blocks.first), blocks.count, out);
    }

private:
    Volume volume_for(const Mat4& to_clip, SideLimits sides) const;

    const Options& options_;
    const BakedCloud& cloud_;
    SideLimits sides_;
    Mat4 to_clip_; // From the cloud's origin.
    Volume volume_;
};

/// Asks for the memory of some points, since the CPU cannot foresee a jump between blocks.
void prefetch_baked(const BakedCloud& cloud, Range points) noexcept;

/// One of the cloud's boxes, in the cloud's own coordinates.
Box baked_box(const BakedCloud& cloud, const BoundsArrays& boxes, std::size_t i) noexcept;

/// A box is `crossing` unless it is `outside`.
inline void classify_in_cone(const CalibratedCone& cone, const BakedCloud& cloud,
                             const BoundsArrays& boxes, std::size_t count, Containment* out) {
    for (std::size_t i = 0; i < count; ++i) {
        const bool seen = cone.may_see(baked_box(cloud, boxes, i));
        out[i] = seen ? Containment::crossing : Containment::outside;
    }
}

inline Box box_of_block(const BakedCloud& cloud, std::size_t block) noexcept {
    return baked_box(cloud, baked_bounds(cloud, block), 0);
}

/// The part of `range` that is within `limits`, which it overlaps.
inline Range overlap_of(Range range, Range limits) {
    const std::size_t first = std::max(range.first, limits.first);
    return {first, std::min(range.end(), limits.end()) - first};
}

/// Calls `body(containment, points)` for each run of like blocks within `points` that is not
/// outside. `classify(blocks, out)` gives their classes.
template <class Classify, class Body>
void for_each_baked_run(const BakedCloud& cloud, Range points, Classify classify, Body body) {
    for_each_piece(blocks_of_points(cloud, points), baked_blocks_at_once, [&](Range blocks) {
        Containment classes[baked_blocks_at_once];
        classify(blocks, classes);
        for (std::size_t start = 0, end = 0; start < blocks.count; start = end) {
            while (end < blocks.count && classes[end] == classes[start]) {
                ++end;
            }
            if (classes[start] != Containment::outside) {
                const Range run = points_of_blocks(cloud, {blocks.first + start, end - start});
                body(classes[start], overlap_of(run, points));
            }
        }
    });
}

} // namespace frusta::detail
