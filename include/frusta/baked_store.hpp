// A static point cloud, arranged so that a view costs only what it shows.
#pragma once

#include <frusta/detail/baked_cloud.hpp>
#include <frusta/visible.hpp>

namespace frusta {

class CalibratedCamera;

/// A read-only copy of a cloud, in spatial order, in blocks with bounds. Blocks outside a view are
/// skipped. Movable, and safe to share.
class BakedStore {
public:
    /// Empty.
    BakedStore() noexcept = default;

    /// Takes 16 bytes a point, or 28 for doubles and survey coordinates, which keep their
    /// precision. Baking needs 3 bytes a point more, and about 1 MiB for each thread. It takes at
    /// most 2^32 - 1 points. It runs on the threads of `options`, and makes the same store whatever
    /// they are. Only the calling thread uses the allocator.
    FRUSTA_API static Result<BakedStore> create(const Positions& positions,
                                                const Allocator& allocator = {},
                                                const Options& options = {}) noexcept;

    /// The number of points that it was made from.
    std::size_t size() const noexcept { return cloud_.input_size; }

    /// Leaves `other` empty.
    BakedStore(BakedStore&& other) noexcept { *this = std::move(other); }
    BakedStore& operator=(BakedStore&& other) noexcept {
        cloud_ = std::exchange(other.cloud_, detail::BakedCloud());
        return *this;
    }

    /// Not part of the API.
    const detail::BakedCloud& internal_cloud() const noexcept { return cloud_; }

private:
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

namespace detail {
/// Without `out` it counts.
FRUSTA_API Result<std::size_t> deliver_baked_seen(const CalibratedCamera& camera,
                                                  const BakedStore& store, const VisiblePoints* out,
                                                  const PieceReceiver* receiver,
                                                  const VisibleOptions& options) noexcept;
} // namespace detail

/// The same three through a calibrated camera. They are templates so that `{}` still means no
/// positions.
template <std::derived_from<BakedStore> Store>
Result<std::size_t> project_visible(const CalibratedCamera& camera, const Store& cloud,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options = {}) noexcept {
    return detail::deliver_baked_seen(camera, cloud, &out, nullptr, options);
}

/// The same points, in pieces of the size of `out`.
template <std::derived_from<BakedStore> Store>
Result<std::size_t> project_visible_in_pieces(const CalibratedCamera& camera, const Store& cloud,
                                              const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options = {}) noexcept {
    return detail::deliver_baked_seen(camera, cloud, &out, &receiver, options);
}

/// The exact room that `project_visible` needs.
template <std::derived_from<BakedStore> Store>
Result<std::size_t> count_visible(const CalibratedCamera& camera, const Store& cloud,
                                  const VisibleOptions& options = {}) noexcept {
    return detail::deliver_baked_seen(camera, cloud, nullptr, nullptr, options);
}

} // namespace frusta
