// Culling against any convex region: a view, a portal, a selection, or a view's shadow casters.
#pragma once

#include <frusta/frustum.hpp>

namespace frusta {

class CalibratedCamera;

/// What lies inside all of up to 32 planes. It need not be closed. Immutable, and safe to share
/// between threads.
class ConvexVolume : public CullingVolume {
public:
    /// More is `Error::too_many_planes`.
    static constexpr std::size_t max_planes = most_sides;

    /// Gives exactly the frustum's answers, and runs with its options.
    FRUSTA_API static Result<ConvexVolume> of(const Frustum& frustum) noexcept;

    /// Holds all that the camera sees, and a little more, so nothing is ever `inside`. It runs with
    /// the camera's options. A view that reaches beyond about 84 degrees from straight ahead is not
    /// held by one set of planes but by up to eight, and then it has no `planes()`.
    FRUSTA_API static Result<ConvexVolume> of(const CalibratedCamera& camera) noexcept;

    /// Normals point inward, and may have any length. No planes at all leave the whole of space.
    /// A plane whose normal and offset are both zero is `Error::zero_direction`.
    FRUSTA_API static Result<ConvexVolume> create(std::span<const Plane> planes,
                                                  const Options& options = {}) noexcept;

    /// Everything that can cast a shadow into `receivers`: that frustum, swept without end toward
    /// a directional light. `light_direction` is where the light travels. It runs with the
    /// frustum's options.
    FRUSTA_API static Result<ConvexVolume> casters(const Frustum& receivers,
                                                   const Vec3& light_direction) noexcept;

    /// With normals of length 1, except for a plane at infinity.
    std::span<const Plane> planes() const& noexcept { return {planes_.data(), plane_count_}; }
    std::span<const Plane> planes() const&& = delete;

private:
    ConvexVolume() noexcept = default;

    std::array<Plane, max_planes> planes_ = {};
    std::size_t plane_count_ = 0;
};

} // namespace frusta
