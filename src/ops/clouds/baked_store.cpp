// A view of a baked cloud: classify the blocks, and project only those that may be seen.
#include <frusta/baked_store.hpp>

#include "exec/delivery.hpp"
#include "math/mapping.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/project/project.hpp"
#include "ops/project/visible.hpp"
#include "store/baked_groups.hpp"
#include "store/baking/bake.hpp"

namespace frusta {
namespace {

using namespace detail;

Result<std::size_t> deliver_baked(const Projector& projector, const BakedStore& store,
                                  const VisiblePoints& out, const VisibleOptions& options,
                                  Delivery to) {
    const Result<SideLimits> sides = visible_sides_of(projector, options.margin);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(sides, room);
    const BakedCloud& cloud = store.internal_cloud();
    const Positions positions = baked_positions(cloud);
    const ProjectionInput input = input_of(projector, positions);
    const BakedFrustum frustum(projector, cloud, *sides);
    const auto classify = [&](Range blocks, Containment* classes) {
        frustum.classify(blocks, classes);
    };
    const auto count = [&](Range inputs) {
        // A block is counted whole only if it also keeps clear of the edges that are left out.
        const float clear = sides->clear_of_edges;
        const BakedFrustum core(projector, cloud, clear != 0 ? SideLimits{clear, clear} : *sides);
        const auto classify_strictly = [&](Range blocks, Containment* classes) {
            Containment in_core[baked_blocks_at_once];
            frustum.classify(blocks, classes);
            core.classify(blocks, in_core);
            for (std::size_t i = 0; i < blocks.count; ++i) {
                if (classes[i] == Containment::inside && in_core[i] != Containment::inside) {
                    classes[i] = Containment::crossing;
                }
            }
        };
        std::size_t visible = 0;
        for_each_baked_run(cloud, inputs, classify_strictly,
                           [&](Containment containment, Range points) {
                               visible += containment == Containment::inside
                                              ? points.count
                                              : count_visible(input, *sides, points);
                           });
        return visible;
    };
    // Blocks inside the view are tested too. Memory sets the pace, and one unbroken pass through
    // it gains more than the tests cost.
    const auto write = [&](const VisiblePoints& arrays, Range inputs, Range place) {
        VisibleWriteStage writer(input.options(), arrays, place);
        Range waiting = {0, 0};
        for_each_baked_run(cloud, inputs, classify, [&](Containment, Range points) {
            if (points.first == waiting.end()) {
                waiting.count += points.count;
                return;
            }
            prefetch_baked(cloud, {points.first, std::min(points.count, block_size / 2)});
            writer.keep_visible(input, *sides, waiting, baked_indices(cloud));
            waiting = points;
        });
        writer.keep_visible(input, *sides, waiting, baked_indices(cloud));
        return writer.kept();
    };
    return deliver_points({input.options().parallel, positions.size()}, count, write, out, *room,
                          to);
}

} // namespace

Result<BakedStore> BakedStore::create(const Positions& positions, const Allocator& allocator,
                                      const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(check_numbered(positions.size()), resolved);
    FRUSTA_CHECK(check_positions(*resolved, positions));

    BakedStore store;
    store.cloud_ = BakedCloud(allocator);
    FRUSTA_CHECK(bake(LoadStage(*resolved, positions), allocator, store.cloud_));
    FRUSTA_CHECK(group_baked_blocks(store.cloud_));
    return store;
}

Result<std::size_t> project_visible(const Projector& projector, const BakedStore& cloud,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    return deliver_baked(projector, cloud, out, options, Delivery::whole);
}

Result<std::size_t> project_visible_in_pieces(const Projector& projector, const BakedStore& cloud,
                                              const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options) noexcept {
    return deliver_baked(projector, cloud, out, options, receiver);
}

Result<std::size_t> count_visible(const Projector& projector, const BakedStore& cloud,
                                  const VisibleOptions& options) noexcept {
    return deliver_baked(projector, cloud, {}, options, Delivery::count_only);
}

} // namespace frusta
