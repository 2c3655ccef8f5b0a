// Culling small clusters of triangles by their spheres and the cones around their normals.
#pragma once

#include <frusta/bounds.hpp>
#include <frusta/pieces.hpp>
#include <frusta/projector.hpp>

namespace frusta {

/// Borrowed bounds, as meshoptimizer computes them. The three members have equal sizes.
struct Meshlets {
    Spheres spheres = {};
    /// The unit vector that a meshlet's normals lie around.
    Positions cone_axes = {};
    /// The sine of the widest angle between that axis and a normal. With 1, the cone culls nothing.
    Strided<const float> cone_cutoffs = {};

    /// From an array of `meshopt_Bounds`, or of any struct that names these floats as it does.
    template <class Bounds>
    static Meshlets from_meshopt(const Bounds* first, std::size_t count) noexcept {
        const bool any = first != nullptr && count != 0;
        constexpr std::size_t stride = sizeof(Bounds);
        return {{Positions::interleaved(any ? first->center : nullptr, count, stride),
                 {any ? &first->radius : nullptr, count, stride}},
                Positions::interleaved(any ? first->cone_axis : nullptr, count, stride),
                {any ? &first->cone_cutoff : nullptr, count, stride}};
    }

    /// The number of meshlets.
    constexpr std::size_t size() const noexcept { return spheres.size(); }
    /// A range of them, as `Positions::slice` takes it.
    Meshlets slice(std::size_t first, std::size_t count) const noexcept {
        return {spheres.slice(first, count), cone_axes.slice(first, count),
                cone_cutoffs.slice(first, count)};
    }
};

/// Writes the indices of the meshlets that may be in view with a triangle facing the eye, in order,
/// and returns how many. It needs room as `Frustum::cull` does. A NaN never culls a meshlet.
///
/// The projector takes the mesh's own space, as `with_model` makes it, so the model may scale
/// unevenly, shear or mirror. One that flattens is `Error::singular_matrix`.
FRUSTA_API Result<std::size_t> cull_meshlets(const Projector& projector, const Meshlets& meshlets,
                                             std::span<std::uint32_t> kept) noexcept;

/// The same indices, in pieces of the size of `kept`.
FRUSTA_API Result<std::size_t> cull_meshlets_in_pieces(const Projector& projector,
                                                       const Meshlets& meshlets,
                                                       std::span<std::uint32_t> kept,
                                                       const PieceReceiver& receiver) noexcept;

/// The exact room that `cull_meshlets` needs.
FRUSTA_API Result<std::size_t> count_kept_meshlets(const Projector& projector,
                                                   const Meshlets& meshlets) noexcept;

} // namespace frusta
