// A view of a baked cloud: classify the blocks, and project only those that may be seen.
#include <frusta/baked_store.hpp>

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "math/mapping.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/project/project.hpp"
#include "ops/project/visible.hpp"
#include "store/baking/bake.hpp"

namespace frusta {
namespace {

using namespace detail;

class BakedView final : public Compaction {
public:
    BakedView(const Projector& projector, const BakedCloud& cloud, SideLimits sides,
              const VisiblePoints& out)
        : Compaction(projector.options().parallel, {cloud.indices.size()}), cloud_(cloud),
          sides_(sides), out_(out), positions_(baked_positions(cloud)),
          input_(input_of(projector, positions_)), frustum_(projector, cloud, sides) {}

private:
    std::size_t count(Range inputs) const override {
        std::size_t count = 0;
        for_each_run(inputs, [&](Containment containment, Range points) {
            count += containment == Containment::inside ? points.count
                                                        : count_visible(input_, sides_, points);
        });
        return count;
    }

    std::size_t write(Range inputs, Range place) const override {
        // Blocks inside the view are tested too. Memory sets the pace, and one unbroken pass
        // through it gains more than the tests cost.
        VisibleWriteStage writer(input_.options(), out_, place);
        Range waiting = {0, 0};
        const auto write_waiting = [&] {
            if (waiting.count != 0) {
                writer.keep_visible(input_, sides_, waiting, baked_indices(cloud_));
            }
        };
        for_each_run(inputs, [&](Containment, Range points) {
            if (points.first == waiting.end()) {
                waiting.count += points.count;
                return;
            }
            prefetch_baked(cloud_, {points.first, std::min(points.count, block_size / 2)});
            write_waiting();
            waiting = points;
        });
        write_waiting();
        return writer.kept();
    }

    template <class Body>
    void for_each_run(Range inputs, Body body) const {
        const auto classify = [&](Range blocks, Containment* out) {
            frustum_.classify(blocks, out);
        };
        for_each_baked_run(cloud_, inputs, classify, body);
    }

    const BakedCloud& cloud_;
    SideLimits sides_;
    const VisiblePoints& out_;
    Positions positions_;
    ProjectionInput input_;
    BakedFrustum frustum_;
};

/// Checks the arguments and returns `use(job, room)`.
template <class Use>
Result<std::size_t> with_job(const Projector& projector, const BakedStore& cloud,
                             const VisiblePoints& out, const VisibleOptions& options, Use use) {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.margin);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(sides, room);
    return use(BakedView(projector, cloud.internal_cloud(), *sides, out), *room);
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
    return store;
}

Result<std::size_t> project_visible(const Projector& projector, const BakedStore& cloud,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    return with_job(projector, cloud, out, options,
                    [](const Compaction& job, std::size_t room) { return job.write_all(room); });
}

Result<std::size_t> project_visible_in_pieces(const Projector& projector, const BakedStore& cloud,
                                              const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options) noexcept {
    return with_job(projector, cloud, out, options, [&](const Compaction& job, std::size_t room) {
        return job.write_in_pieces(room, receiver);
    });
}

Result<std::size_t> count_visible(const Projector& projector, const BakedStore& cloud,
                                  const VisibleOptions& options) noexcept {
    return with_job(projector, cloud, {}, options,
                    [](const Compaction& job, std::size_t) { return job.count_all(); });
}

} // namespace frusta
