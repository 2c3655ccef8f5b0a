// Model matrices. The rightmost acts first: `translation(t) * rotation(q).value() * scaling(s)`.
#pragma once

#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// Hamilton's, with the scalar part last, as glTF stores it.
struct Quaternion {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;
};

/// These two only copy their argument, so they cannot fail. A value that is not finite gives a
/// matrix that every call refuses.
FRUSTA_API Mat4 translation(const Vec3& offset) noexcept;
FRUSTA_API Mat4 scaling(const Vec3& factors) noexcept;

/// A positive angle about +z takes +x towards +y, in either handedness. `axis` may have any length
/// but zero.
FRUSTA_API Result<Mat4> rotation(const Vec3& axis, double angle) noexcept;

/// `quaternion` may have any length but zero.
FRUSTA_API Result<Mat4> rotation(const Quaternion& quaternion) noexcept;

} // namespace frusta
