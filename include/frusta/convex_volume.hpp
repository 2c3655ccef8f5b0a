// Culling against any convex region: a view, a portal, a selection, or a view's shadow casters.
#pragma once

#include <frusta/detail/side_list.hpp>
#include <frusta/frustum.hpp>

namespace frusta {

/// What lies inside all of up to 32 planes. It need not be closed. Immutable, and safe to share
/// between threads.
///
/// Its calls work as those of `Frustum` do. Nothing that touches the volume is dropped, and what
/// misses a plane by no more than the rounding of floats may be kept. A box or a sphere that is not
/// finite is `crossing`, and is kept. A point that is not finite is nowhere, so it is `outside`.
class ConvexVolume {
public:
    static constexpr std::size_t max_planes = 32;

    /// Gives exactly the frustum's answers, and runs with its options.
    FRUSTA_API static Result<ConvexVolume> of(const Frustum& frustum) noexcept;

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

    /// With the backend and the arithmetic settled.
    const Options& options() const noexcept { return options_; }

    /// One class for each element.
    FRUSTA_API Result<void> classify(const Boxes& boxes,
                                     const Strided<Containment>& out) const noexcept;
    FRUSTA_API Result<void> classify(const Spheres& spheres,
                                     const Strided<Containment>& out) const noexcept;
    FRUSTA_API Result<void> classify(const Positions& points,
                                     const Strided<Containment>& out) const noexcept;

    /// Writes the indices of the elements that are not outside, in order, and returns how many.
    FRUSTA_API Result<std::size_t> cull(const Boxes& boxes,
                                        std::span<std::uint32_t> kept) const noexcept;
    FRUSTA_API Result<std::size_t> cull(const Spheres& spheres,
                                        std::span<std::uint32_t> kept) const noexcept;
    FRUSTA_API Result<std::size_t> cull(const Positions& points,
                                        std::span<std::uint32_t> kept) const noexcept;

    /// The same indices, in pieces of the size of `kept`.
    FRUSTA_API Result<std::size_t> cull_in_pieces(const Boxes& boxes, std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept;
    FRUSTA_API Result<std::size_t> cull_in_pieces(const Spheres& spheres,
                                                  std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept;
    FRUSTA_API Result<std::size_t> cull_in_pieces(const Positions& points,
                                                  std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept;

    /// The exact room that `cull` needs.
    FRUSTA_API Result<std::size_t> count_kept(const Boxes& boxes) const noexcept;
    FRUSTA_API Result<std::size_t> count_kept(const Spheres& spheres) const noexcept;
    FRUSTA_API Result<std::size_t> count_kept(const Positions& points) const noexcept;

    /// Not part of the API.
    detail::SideList internal_sides() const noexcept {
        return {sides_.data(), plane_count_ == 0 ? 1 : plane_count_, largest_inside_};
    }

private:
    ConvexVolume() noexcept = default;

    std::array<Plane, max_planes> planes_ = {};
    std::array<detail::Halfspace, max_planes> sides_ = {};
    std::size_t plane_count_ = 0;
    float largest_inside_ = 0;
    Options options_;
};

} // namespace frusta
