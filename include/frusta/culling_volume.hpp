// The calls of a Frustum and of a ConvexVolume.
#pragma once

#include <frusta/bounds.hpp>
#include <frusta/containment.hpp>
#include <frusta/detail/side_list.hpp>
#include <frusta/options.hpp>
#include <frusta/pieces.hpp>
#include <frusta/result.hpp>

#include <array>

namespace frusta {

class BakedBoxes;

/// Nothing that touches the volume is dropped, and what misses a plane by no more than the rounding
/// of floats may be kept. Doubles are narrowed to floats before the tests. A box or a sphere that
/// is not finite is `crossing`, and is kept. A point that is not finite is nowhere, so it is
/// `outside`.
class CullingVolume {
public:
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
    /// Elements of `kept` beyond that count hold nothing of meaning. At most 2^32 - 1 elements.
    ///
    /// With room for every element this takes one pass. Otherwise it counts first, and too little
    /// room is `Error::output_too_small`.
    FRUSTA_API Result<std::size_t> cull(const Boxes& boxes,
                                        std::span<std::uint32_t> kept) const noexcept;
    FRUSTA_API Result<std::size_t> cull(const Spheres& spheres,
                                        std::span<std::uint32_t> kept) const noexcept;
    FRUSTA_API Result<std::size_t> cull(const Positions& points,
                                        std::span<std::uint32_t> kept) const noexcept;

    /// The set that the boxes or the objects would give unbaked, in the tree's own order, at a cost
    /// that follows what is kept.
    FRUSTA_API Result<std::size_t> cull(const BakedBoxes& boxes,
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
        return {sides_.data(), side_count_, largest_inside_};
    }
    std::size_t internal_part_count() const noexcept { return part_count_; }
    detail::SideList internal_part(std::size_t i) const noexcept {
        const std::size_t first = i == 0 ? 0 : part_ends_[i - 1];
        const std::size_t end = i + 1 == part_count_ ? side_count_ : part_ends_[i];
        return {sides_.data() + first, end - first, largest_inside_};
    }

protected:
    static constexpr std::size_t most_sides = 32;

    CullingVolume() noexcept = default;

    std::array<detail::Halfspace, most_sides> sides_ = {};
    std::size_t side_count_ = 0; ///< The kernels need one side, even if there is no plane.
    std::size_t part_count_ = 1; ///< With more, it is their union, and each has some of the sides.
    std::array<std::uint8_t, detail::most_volume_parts> part_ends_ = {};
    float largest_inside_ = 0;
    Options options_;
};

} // namespace frusta
