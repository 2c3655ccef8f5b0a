// Geometry on the planes of a frustum, which come in opposite pairs and have unit normals.
#pragma once

#include <frusta/detail/prepared.hpp>
#include <frusta/plane.hpp>
#include <frusta/result.hpp>

#include <array>
#include <span>

namespace frusta::detail {

/// The same half-space, from a user's plane of any scale.
Result<Plane> with_unit_normal(const Plane& plane) noexcept;

/// The one point on all three planes, or `Error::point_at_infinity`.
Result<Vec3> meeting_point(const Plane& a, const Plane& b, const Plane& c) noexcept;

/// As `Frustum::corners`.
Result<std::array<Vec3, 8>> corners_between(const std::array<Plane, 6>& planes) noexcept;

/// The faces of what culling keeps for a frustum, which is a little more than lies within its exact
/// `planes`. `sides` are those planes with their room for rounding.
std::array<Plane, 6> faces_with_margin(const std::array<Plane, 6>& planes,
                                       std::span<const Halfspace, 6> sides) noexcept;

struct SweptFrustum {
    std::array<Plane, 6 + 12> planes; ///< At most one for each face and each edge.
    std::size_t count = 0;
};

/// Bounds the points that reach the frustum by moving along `direction`.
SweptFrustum swept_against(const std::array<Plane, 6>& faces, const Vec3& direction) noexcept;

} // namespace frusta::detail
