// A view of a baked cloud: classify the blocks, then skip, copy or test each run of them.
#include <frusta/baked_store.hpp>

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "math/mapping.hpp"
#include "ops/baked/baked_culling.hpp"
#include "ops/visible/visible.hpp"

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
        const bool stream = input_.options().streaming == Streaming::always;
        const std::uint32_t* numbers = baked_indices(cloud_);
        VisibleWriteStage writer(input_.options(), out_, place);
        for_each_run(inputs, [&](Containment containment, Range points) {
            if (containment == Containment::inside) {
                writer.keep_all(input_, points, numbers, stream);
            } else {
                writer.keep_visible(input_, sides_, points, numbers);
            }
        });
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
