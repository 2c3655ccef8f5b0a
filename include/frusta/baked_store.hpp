// A static point cloud, arranged so that a view costs only what it shows.
#pragma once

#include <frusta/detail/columns.hpp>
#include <frusta/visible.hpp>

namespace frusta {

namespace detail {
struct BakedCloud {
    Columns points{4, 0};   ///< x, y, z, original index
    Columns bounds{6, 0};   ///< For each block: min x, y, z, max x, y, z
    std::size_t finite = 0; ///< The points after these are never visible, and in no block.
};
} // namespace detail

/// A read-only copy of a cloud, in spatial order, in blocks with bounds. Blocks outside a view are
/// skipped, and blocks inside it are projected without tests. Movable, and safe to share.
class BakedStore {
public:
    /// Empty.
    BakedStore() noexcept = default;

    /// Takes 16 bytes a point, and as much again while it runs. At most 2^32 - 1 points. Doubles
    /// are `Error::unsupported_format`: bake a `VertexStore::create_relative` of them.
    FRUSTA_API static Result<BakedStore> create(const Positions& positions,
                                                const Allocator& allocator = {}) noexcept;

    /// The number of points that it was made from.
    std::size_t size() const noexcept { return cloud_.points.size(); }

    /// Not part of the API.
    const detail::BakedCloud& internal_cloud() const noexcept { return cloud_; }

private:
    explicit BakedStore(const Allocator& allocator) noexcept
        : cloud_{{4, 0, allocator}, {6, 0, allocator}} {}

    detail::BakedCloud cloud_;
};

/// The same points, bits and original indices as for the unbaked cloud, in the store's own order.
FRUSTA_API Result<std::size_t> project_visible(const Projector& projector, const BakedStore& cloud,
                                               const VisiblePoints& out,
                                               const VisibleOptions& options = {}) noexcept;

/// The same points, in pieces of the size of `out`.
FRUSTA_API Result<std::size_t>
project_visible_in_pieces(const Projector& projector, const BakedStore& cloud,
                          const VisiblePoints& out, const PieceReceiver& receiver,
                          const VisibleOptions& options = {}) noexcept;

/// The exact room that `project_visible` needs. Only blocks that cross the view's sides are read.
FRUSTA_API Result<std::size_t> count_visible(const Projector& projector, const BakedStore& cloud,
                                             const VisibleOptions& options = {}) noexcept;

} // namespace frusta
