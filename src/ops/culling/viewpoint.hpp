// What the calls that measure from the eye take from a projector.
#pragma once

#include "kernels/lod/table.hpp"

#include <frusta/projector.hpp>
#include <frusta/vec3.hpp>

namespace frusta::detail {

/// Where to measure bounds from. For doubles that is at the camera, so that they stay sharp there.
Vec3 origin_for(const Projector& projector, bool doubles) noexcept;

/// Of `matrix`, in place of the projector's own, for bounds that are measured from `origin`. It is
/// `Error::singular_matrix` if the matrix has neither an eye nor a direction of view.
Result<Viewpoint> viewpoint_of(const Projector& projector, const Mat4& matrix,
                               const Vec3& origin) noexcept;

/// The same of the projector's own matrix, from `origin_for`.
Result<Viewpoint> viewpoint_of(const Projector& projector, bool doubles) noexcept;

/// Gives the answers of `Frustum::of(projector)`.
Volume view_volume_of(const Projector& projector) noexcept;

/// What the functions above then need not work out again.
PreparedView prepare_view(const Projector& projector) noexcept;

} // namespace frusta::detail
