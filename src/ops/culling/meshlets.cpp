#include <frusta/meshlets.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/delivery.hpp"
#include "ops/culling/viewpoint.hpp"

namespace frusta {
namespace {

using namespace detail;

/// In projected vertices.
constexpr std::size_t work_of_a_meshlet = 4;

Error check_meshlets(const Options& options, const Meshlets& meshlets) {
    const std::size_t count = meshlets.size();
    FRUSTA_CHECK(check_numbered(count));
    return first_error(
        check_bounds(options, meshlets.spheres), check_positions(options, meshlets.cone_axes),
        check_input(meshlets.cone_cutoffs),
        unless(meshlets.cone_axes.size() == count && meshlets.cone_cutoffs.size() == count,
               Error::count_mismatch));
}

Result<std::size_t> list_meshlets(const Projector& projector, const Meshlets& meshlets,
                                  std::span<std::uint32_t> kept, Delivery to) {
    const Options& options = projector.options();
    const bool doubles = are_doubles(meshlets.spheres);
    const Vec3 origin = origin_for(projector, doubles);
    const Result<Viewpoint> view = viewpoint_of(projector, doubles);
    FRUSTA_CHECK(view, check_meshlets(options, meshlets));
    const Volume volume = view_volume_of(projector);
    const SideList sides = volume;
    const auto list = [&](Range inputs, std::span<std::uint32_t> room) {
        BoundsLoadStage<Spheres> spheres(options, meshlets.spheres);
        const LoadStage axes(options, meshlets.cone_axes);
        StagedInput cutoffs(meshlets.cone_cutoffs);
        return list_by_blocks(inputs, false, room, [&](Range block, const KeptList& out) {
            const BoundsSource source = spheres.source(block);
            alignas(cache_line) std::uint32_t in_view[block_size];
            kernels_for<BoundsKernels>(options).mark_views({&sides, 1}, source, block.count,
                                                           in_view);
            Block staged_axes;
            const NormalCones cones = {axes.floats(block, staged_axes), cutoffs.fetch(block)};
            return kernels_for<LodKernels>(options).keep_facing(
                *view, doubles ? spheres.source(block, origin) : source, cones, in_view,
                block.count, out);
        });
    };
    return deliver_indices({options.parallel, meshlets.size(), work_of_a_meshlet}, kept, to, list);
}

} // namespace

Result<std::size_t> cull_meshlets(const Projector& projector, const Meshlets& meshlets,
                                  std::span<std::uint32_t> kept) noexcept {
    return list_meshlets(projector, meshlets, kept, Delivery::whole);
}

Result<std::size_t> cull_meshlets_in_pieces(const Projector& projector, const Meshlets& meshlets,
                                            std::span<std::uint32_t> kept,
                                            const PieceReceiver& receiver) noexcept {
    return list_meshlets(projector, meshlets, kept, receiver);
}

Result<std::size_t> count_kept_meshlets(const Projector& projector,
                                        const Meshlets& meshlets) noexcept {
    return list_meshlets(projector, meshlets, {}, Delivery::count_only);
}

} // namespace frusta
