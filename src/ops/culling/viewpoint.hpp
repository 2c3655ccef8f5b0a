// What the calls that measure from the eye take from a projector.
#pragma once

#include "kernels/lod/table.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// `Error::singular_matrix` if the matrix has neither an eye nor a direction of view.
Result<Viewpoint> viewpoint_of(const Projector& projector) noexcept;

/// Gives the answers of `Frustum::of(projector)`.
Volume view_volume_of(const Projector& projector) noexcept;

} // namespace frusta::detail
