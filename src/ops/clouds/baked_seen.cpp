// A baked cloud through a calibrated camera: only the blocks that may be seen are projected.
#include <frusta/baked_store.hpp>

#include "math/mapping.hpp"
#include "ops/calibrated/calibrated_input.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/project/visible.hpp"

namespace frusta::detail {

Result<std::size_t> deliver_baked_seen(const CalibratedCamera& camera, const BakedStore& store,
                                       const VisiblePoints* out, const PieceReceiver* receiver,
                                       const VisibleOptions& options) noexcept {
    const VisiblePoints outputs = out != nullptr ? *out : VisiblePoints{};
    const Viewport image = Viewport::sized(camera.lens().width, camera.lens().height);
    const Result<std::size_t> room = room_of(outputs);
    FRUSTA_CHECK(side_limits_of(image, options.margin), room);
    const BakedCloud& cloud = store.internal_cloud();
    const Positions positions = baked_positions(cloud);
    const CalibratedInput input(camera, LoadStage(camera.options(), positions), options.margin);
    const CalibratedCone cone(camera, options.margin);
    const auto for_each_block_in_view = [&](Range inputs, FunctionRef<void(Range)> body) {
        const auto classify = [&](Range blocks, Containment* classes) {
            classify_in_cone(cone, cloud, baked_bounds(cloud, blocks.first), blocks.count, classes);
        };
        for_each_baked_run(cloud, inputs, classify, [&](Containment, Range points) {
            for_each_piece(points, block_size, body);
        });
    };
    const auto count = [&](Range inputs) {
        std::size_t seen = 0;
        for_each_block_in_view(inputs, [&](Range block) { seen += input.keep_visible(block, {}); });
        return seen;
    };
    const auto write = [&](const VisiblePoints& arrays, Range inputs, Range place) {
        VisibleWriteStage writer(camera.options(), arrays, place);
        const std::uint32_t* const numbers = baked_indices(cloud);
        for_each_block_in_view(inputs, [&](Range block) {
            const auto next = writer.next<SeenArrays>();
            const std::size_t kept = input.keep_visible(block, next);
            if (std::uint32_t* const places = next.index) {
                std::transform(places, places + std::min(kept, next.room), places,
                               [numbers](std::uint32_t at) { return numbers[at]; });
            }
            writer.add(kept);
        });
        return writer.kept();
    };
    const Delivery whole = out != nullptr ? Delivery::whole : Delivery::count_only;
    return deliver_points({camera.options().parallel, positions.size()}, count, write, outputs,
                          *room, receiver != nullptr ? *receiver : whole);
}

} // namespace frusta::detail
