// Views from an eye and a direction. The world has the handedness of the conventions.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// `up` may have any length and lean towards the target, but one within 1e-6 radians of the line
/// of sight is `Error::up_along_view`. To pass over a pole, use `orbit` or a BasisCamera.
FRUSTA_API Result<Mat4> look_at(const Vec3& eye, const Vec3& target, const Vec3& up,
                                const Conventions& conventions) noexcept;

/// As `look_at`, along a direction of any length.
FRUSTA_API Result<Mat4> look_along(const Vec3& eye, const Vec3& direction, const Vec3& up,
                                   const Conventions& conventions) noexcept;

} // namespace frusta
