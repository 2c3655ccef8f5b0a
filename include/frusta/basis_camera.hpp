// A camera that flies freely: it turns about its own axes and moves along them.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/vec3.hpp>

namespace frusta {

/// A position, and the directions of the picture's right, its top and the line of sight.
struct Basis {
    Vec3 position = {};
    Vec3 right = {};
    Vec3 up = {};
    Vec3 look = {};
};

/// The axes stay orthonormal however often it turns. A call that fails changes nothing.
class BasisCamera {
public:
    /// The axes must be orthonormal to within 2e-3, and are then made exactly so. `right` x `up`
    /// is `look` if left-handed and `-look` if right-handed; the other is `Error::mirrored_basis`.
    FRUSTA_API static Result<BasisCamera> create(const Basis& basis,
                                                 const Conventions& conventions) noexcept;

    /// The camera that has this view, such as one from `look_at` or `orbit`.
    FRUSTA_API static Result<BasisCamera> from_view(const Mat4& view,
                                                    const Conventions& conventions) noexcept;

    /// A positive angle turns the camera to its right.
    FRUSTA_API Result<void> yaw(double angle) noexcept;
    /// A positive angle raises the line of sight.
    FRUSTA_API Result<void> pitch(double angle) noexcept;
    /// A positive angle tips the camera's top to its right.
    FRUSTA_API Result<void> roll(double angle) noexcept;

    /// Turns on the spot about an axis of the world, as `rotation(axis, angle)` turns a model.
    /// Turning about the world's up, in place of `yaw`, keeps the horizon level.
    FRUSTA_API Result<void> turn(const Vec3& axis, double angle) noexcept;

    /// Moves by these distances along its own axes.
    FRUSTA_API Result<void> move(double right, double up, double forward) noexcept;

    /// From the world to view space, under the camera's conventions.
    FRUSTA_API Mat4 view() const noexcept;
    /// In the world, as it stands now.
    const Basis& basis() const noexcept { return basis_; }

private:
    BasisCamera(const Basis& basis, const Conventions& conventions) noexcept
        : basis_(basis), conventions_(conventions) {}

    Basis basis_;
    Conventions conventions_;
};

} // namespace frusta
