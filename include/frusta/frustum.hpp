// Culling boxes, spheres and points against the view volume.
#pragma once

#include <frusta/culling_volume.hpp>
#include <frusta/plane.hpp>
#include <frusta/projector.hpp>

namespace frusta {

/// The view volume of a matrix, in the space of the positions that the matrix takes. Immutable,
/// and safe to share between threads.
class Frustum : public CullingVolume {
public:
    /// `matrix` takes positions to clip space, and `conventions` describe it.
    FRUSTA_API static Result<Frustum> create(const Mat4& matrix, const Conventions& conventions,
                                             const Options& options = {}) noexcept;

    /// For a projector's matrix, conventions and options.
    FRUSTA_API static Result<Frustum> of(const Projector& projector) noexcept;

    /// In the order of the flags: left, right, bottom, top, near, far.
    const std::array<Plane, 6>& planes() const& noexcept { return planes_; }
    std::array<Plane, 6> planes() const&& noexcept { return planes_; }

    /// Corner i is on the right if bit 0 of i is set, at the top if bit 1 is, and far if bit 2 is.
    /// A frustum that no far plane closes is `Error::point_at_infinity`.
    FRUSTA_API Result<std::array<Vec3, 8>> corners() const noexcept;

    /// Not part of the API.
    Frustum(detail::Internal, const Options& options, const detail::Volume& volume,
            const std::array<Plane, 6>& planes) noexcept;

private:
    std::array<Plane, 6> planes_;
};

} // namespace frusta
