// Culling objects straight from their local bounds and model matrices.
//
// An object is kept unless the world-aligned box around it is outside a plane, or for a sphere, the
// sphere around it is. Nothing visible is dropped. An object that is not finite, or whose 4 by 4
// matrix is far from affine, could be anywhere, and is kept by every volume.
#pragma once

#include <frusta/convex_volume.hpp>
#include <frusta/objects.hpp>

namespace frusta {

/// Writes the indices of the objects that may touch a `Frustum` or a `ConvexVolume`, in order, and
/// returns how many. It needs room as `Frustum::cull` does, and runs with the volume's options.
FRUSTA_API Result<std::size_t> cull_objects(const CullingVolume& volume, const Objects& objects,
                                            std::span<std::uint32_t> kept) noexcept;

/// The same indices, in pieces of the size of `kept`.
FRUSTA_API Result<std::size_t> cull_objects_in_pieces(const CullingVolume& volume,
                                                      const Objects& objects,
                                                      std::span<std::uint32_t> kept,
                                                      const PieceReceiver& receiver) noexcept;

/// The exact room that `cull_objects` needs.
FRUSTA_API Result<std::size_t> count_kept_objects(const CullingVolume& volume,
                                                  const Objects& objects) noexcept;

/// One for each bit of a mask. More is `Error::too_many_views`.
inline constexpr std::size_t max_views = 32;

/// Tests every view in one pass. Bit v of an object's mask is set exactly if `cull_objects` keeps
/// it for `views[v]`, and the bits beyond the last view are 0. It runs on the first view's threads.
FRUSTA_API Result<void> view_masks(std::span<const ConvexVolume> views, const Objects& objects,
                                   const Strided<std::uint32_t>& masks) noexcept;

/// The same for bounds that are in the world already, with the answers of `ConvexVolume::cull`.
FRUSTA_API Result<void> view_masks(std::span<const ConvexVolume> views, const Boxes& boxes,
                                   const Strided<std::uint32_t>& masks) noexcept;
FRUSTA_API Result<void> view_masks(std::span<const ConvexVolume> views, const Spheres& spheres,
                                   const Strided<std::uint32_t>& masks) noexcept;

} // namespace frusta
