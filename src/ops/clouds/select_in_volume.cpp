// The points of a cloud within a convex volume.
#include <frusta/selection.hpp>

#include "exec/delivery.hpp"
#include "exec/load_stage.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/clouds/cloud_camera.hpp"
#include "ops/clouds/selected_list.hpp"

namespace frusta {
namespace {

using namespace detail;

class VolumeSelection {
public:
    VolumeSelection(const ConvexVolume& volume, const StoredCloud& cloud)
        : cloud_(cloud), loader_(volume.options(), cloud.positions) {
        for (const auto& [normal, offset] : volume.planes()) {
            const double plane[] = {normal.x, normal.y, normal.z, offset};
            std::ranges::copy(plane, planes_[plane_count_++]);
        }
    }

    /// Lists the selected ones among the stored points of `range`, and returns how many.
    std::size_t operator()(Range range, std::span<std::uint32_t> room) const {
        if (!cloud_.is_baked()) {
            return test(range, room);
        }
        const auto classify = [&](Range blocks, Containment* out) {
            for (std::size_t i = 0; i < blocks.count; ++i) {
                out[i] = containment_of(box_of_block(*cloud_.baked, blocks.first + i));
            }
        };
        return list_baked(
            cloud_, range, room, classify,
            [&](Range points, std::span<std::uint32_t> to) { return test(points, to); });
    }

private:
    std::size_t test(Range points, std::span<std::uint32_t> room) const {
        const auto& kernels = kernels_for<PointKernels>(loader_.options());
        const PlaneList volume = {planes_, plane_count_};
        std::size_t kept = 0;
        for_each_block(points, loader_.is_direct(), [&](Range block) {
            const Numbering numbering = cloud_.numbering_from(block.first);
            const SelectedList out = room_after(room, kept);
            if (loader_.is_doubles()) {
                DoubleBlock loaded;
                kept += kernels.keep_doubles_within(volume, loader_.doubles(block, loaded),
                                                    numbering, block.count, out);
            } else {
                Block loaded;
                kept += kernels.keep_floats_within(volume, loader_.floats(block, loaded), numbering,
                                                   block.count, out);
            }
        });
        return kept;
    }

    /// Corners are tested with the very operations that test a point. Rounding never reverses an
    /// order, so no point in the box can disagree with them, and no room for error is needed.
    Containment containment_of(const Box& box) const {
        Containment found = Containment::inside;
        for (const double* plane : std::span(planes_, plane_count_)) {
            const auto distance = [&](const Vec3& toward, const Vec3& away) {
                return plane[0] * (plane[0] < 0 ? away : toward).x +
                       plane[1] * (plane[1] < 0 ? away : toward).y +
                       plane[2] * (plane[2] < 0 ? away : toward).z + plane[3];
            };
            if (distance(box.max, box.min) < 0) {
                return Containment::outside;
            }
            found = distance(box.min, box.max) >= 0 ? found : Containment::crossing;
        }
        return found;
    }

    const StoredCloud& cloud_;
    LoadStage loader_;
    double planes_[ConvexVolume::max_planes][4] = {};
    std::size_t plane_count_ = 0;
};

Result<std::size_t> select_within(const ConvexVolume& volume, const CloudRef& cloud,
                                  std::span<std::uint32_t> selected, Delivery to) {
    const Result<StoredCloud> stored = StoredCloud::of(cloud, volume.options());
    FRUSTA_CHECK(stored, unless(volume.internal_part_count() == 1, Error::volume_not_convex));
    return deliver_indices({volume.options().parallel, stored->positions.size()}, selected, to,
                           VolumeSelection(volume, *stored));
}

} // namespace

Result<std::size_t> select_points(const ConvexVolume& volume, const CloudRef& cloud,
                                  std::span<std::uint32_t> selected) noexcept {
    return select_within(volume, cloud, selected, Delivery::whole);
}

Result<std::size_t> select_points_in_pieces(const ConvexVolume& volume, const CloudRef& cloud,
                                            std::span<std::uint32_t> selected,
                                            const PieceReceiver& receiver) noexcept {
    return select_within(volume, cloud, selected, receiver);
}

Result<std::size_t> count_selected(const ConvexVolume& volume, const CloudRef& cloud) noexcept {
    return select_within(volume, cloud, {}, Delivery::count_only);
}

} // namespace frusta
