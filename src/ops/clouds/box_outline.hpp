// Where in an image the points within a box can be drawn, and how near they can be.
#pragma once

#include "base/range.hpp"
#include "ops/clouds/box_sight.hpp"

namespace frusta::detail {

/// No point of the box is drawn to another pixel, or with a lower key, however it is rounded.
struct BoxOutline {
    Range columns;
    Range rows;
    std::uint32_t least_key;

    bool is_empty() const { return columns.count == 0 || rows.count == 0; }
};

/// Borrows its arguments. `mapping` gives the band of rows, and `scale` is the image's.
class BoxOutliner {
public:
    BoxOutliner(const CloudCamera& viewpoint, const Vec3& origin, const ImageMapping& mapping,
                const SquareSizing& sizing, const DepthScale& scale) noexcept;

    /// The boxes are measured from `origin`. One that reaches the eye has the whole band, and key
    /// 0.
    BoxOutline of(const BoundsArrays& boxes, std::size_t i) const noexcept;

private:
    std::uint32_t least_key_of(const BoxSight& seen) const;

    const Nearness& nearness_;
    const ImageMapping& mapping_;
    const SquareSizing& sizing_;
    const DepthScale& scale_;
    bool changes_scale_;
    BoxProjector projector_;
};

} // namespace frusta::detail
