// How many pixels the blocks of a baked cloud cover through a real lens, for the level of detail.
#pragma once

#include "base/range.hpp"

#include <frusta/baked_store.hpp>
#include <frusta/calibrated_camera.hpp>

namespace frusta::detail {

/// As `PointKernels::footprints` does for a matrix. No matrix can stand for a lens that magnifies
/// the edge of its picture, or that sees behind itself.
void lens_footprints(const CalibratedCamera& camera, const BakedCloud& cloud, Range blocks,
                     float* out) noexcept;

} // namespace frusta::detail
