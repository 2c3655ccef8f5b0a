// Culling boxes and spheres against the view volume.
#pragma once

#include <frusta/bounds.hpp>
#include <frusta/containment.hpp>
#include <frusta/pieces.hpp>
#include <frusta/projector.hpp>
#include <frusta/vec3.hpp>

#include <array>

namespace frusta {

/// `dot(normal, p) + offset` is the distance of p from the plane, positive inside. A plane at
/// infinity has a zero normal and an offset of 1.
struct Plane {
    Vec3 normal = {};
    double offset = 0;
};

/// The view volume of a matrix, in the space of the positions that the matrix takes. Immutable,
/// and safe to share between threads. Bounds in doubles are narrowed to floats before the tests.
class Frustum {
public:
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

    /// With the backend and the arithmetic settled.
    const Options& options() const noexcept { return options_; }

    /// One class for each volume.
    FRUSTA_API Result<void> classify(const Boxes& boxes,
                                     const Strided<Containment>& out) const noexcept;
    FRUSTA_API Result<void> classify(const Spheres& spheres,
                                     const Strided<Containment>& out) const noexcept;

    /// Writes the indices of the volumes that are not outside, in order, and returns how many.
    /// Elements of `kept` beyond that count hold nothing of meaning. At most 2^32 - 1 volumes.
    ///
    /// With room for every volume this takes one pass. Otherwise it counts
    /// first, and too little room is `Error::output_too_small`.
    FRUSTA_API Result<std::size_t> cull(const Boxes& boxes,
                                        std::span<std::uint32_t> kept) const noexcept;
    FRUSTA_API Result<std::size_t> cull(const Spheres& spheres,
                                        std::span<std::uint32_t> kept) const noexcept;

    /// The same indices, in pieces of the size of `kept`.
    FRUSTA_API Result<std::size_t> cull_in_pieces(const Boxes& boxes, std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept;
    FRUSTA_API Result<std::size_t> cull_in_pieces(const Spheres& spheres,
                                                  std::span<std::uint32_t> kept,
                                                  const PieceReceiver& receiver) const noexcept;

    /// The exact room that `cull` needs.
    FRUSTA_API Result<std::size_t> count_kept(const Boxes& boxes) const noexcept;
    FRUSTA_API Result<std::size_t> count_kept(const Spheres& spheres) const noexcept;

    /// Not part of the API.
    const detail::Volume& internal_volume() const noexcept { return volume_; }

private:
    Frustum() noexcept = default;

    detail::Volume volume_ = {};
    Options options_;
    std::array<Plane, 6> planes_;
};

} // namespace frusta
