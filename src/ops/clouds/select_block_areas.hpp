// Where on the screen the points of a baked block can land, for certain: roundings included.
#pragma once

#include "math/mapping.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/clouds/cloud_camera.hpp"

#include <frusta/selection.hpp>

namespace frusta::detail {

struct BlockArea {
    ScreenArea area; ///< It holds every visible point of the block. Its corners are in order.
    bool all_visible;
};

/// The corners are in order, and every visible point is between them.
ScreenArea view_area_of(const CloudCamera& viewpoint) noexcept;

/// Borrows its arguments.
class BlockAreas {
public:
    BlockAreas(const CloudCamera& viewpoint, const BakedCloud& cloud) noexcept;

    /// Nothing for a block that comes too near the eye, or the rim of a lens's field, to tell.
    std::optional<BlockArea> of(std::size_t block) const noexcept;

private:
    std::optional<BlockArea> through_projector(const Box& box) const;
    std::optional<BlockArea> through_lens(const Box& box) const;

    const CloudCamera& viewpoint_;
    const BakedCloud& cloud_;
    ScreenArea view_;
    /// To standard clip space, or to a calibrated camera's frame from its own position.
    Mat4 matrix_;
    AxisMap to_pixels_[2] = {};
};

} // namespace frusta::detail
