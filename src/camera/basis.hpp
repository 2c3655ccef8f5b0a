// A camera's axes in the world, before any conventions apply.
#pragma once

#include <frusta/basis_camera.hpp>

namespace frusta::detail {

/// `right` follows from the other two, in a world of that handedness.
Result<Basis> aimed_basis(const Vec3& position, const Vec3& direction, const Vec3& up_hint,
                          Handedness world);

/// Whether a user's axes are of unit length and at right angles, allowing for few printed digits.
bool is_orthonormal(const Basis& basis);

/// Whether its axes belong in a world of the other handedness.
bool is_mirrored(const Basis& basis, Handedness world);

/// Removes the rounding errors from axes that are nearly orthonormal. `look` keeps its direction.
Basis orthonormalized(const Basis& basis);

/// Turns two axes in their plane: `from` towards `to`.
void turn_towards(Vec3& from, Vec3& to, double angle);

} // namespace frusta::detail
