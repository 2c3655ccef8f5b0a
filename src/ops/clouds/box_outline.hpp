// Where in an image the points within a box can be drawn, and how near they can be.
#pragma once

#include "base/range.hpp"
#include "math/mapping.hpp"
#include "ops/clouds/cloud_camera.hpp"

namespace frusta::detail {

/// Some value within `spread` of `middle`.
struct Interval {
    double middle;
    double spread;

    double low() const { return middle - spread; }
    double high() const { return middle + spread; }
};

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
    struct Slab;
    struct Seen {
        Interval x, y, nearness;
        double greatest_inv_w;
    };

    std::optional<Seen> through_projector(const Slab (&clip)[4]) const;
    std::optional<Seen> through_lens(const Slab (&frame)[4]) const;
    std::uint32_t least_key_of(const Seen& seen) const;

    const Nearness& nearness_;
    const ImageMapping& mapping_;
    const SquareSizing& sizing_;
    const DepthScale& scale_;
    const PreparedLens* lens_ = nullptr;
    bool changes_scale_;
    bool measures_distance_ = false;
    Vec3 shift_ = {};        // Added to a box first.
    double rows_[4][4] = {}; // Then to clip space, or to a calibrated camera's frame.
    double doubts_[4] = {};  // What doubles round each row by, far from the world's origin.
    AxisMap window_[3] = {};
};

} // namespace frusta::detail
