// A view of a baked cloud: classify the blocks, then skip, copy or test each run of them.
#include <frusta/baked_store.hpp>
#include <frusta/frustum.hpp>

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "kernels/bounds/table.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "ops/baked/baked_layout.hpp"
#include "ops/visible/visible.hpp"

namespace frusta {
namespace {

using namespace detail;

class BakedView final : public Compaction {
public:
    BakedView(const Projector& projector, const BakedCloud& cloud, SideLimits sides,
              const VisiblePoints& out)
        : Compaction(projector.options().parallel, {cloud.finite}), cloud_(cloud), sides_(sides),
          out_(out), positions_(positions_of(cloud.points)),
          input_(input_of(projector, positions_)),
          volume_(volume_of(
              in_standard_clip(projector.matrix(), projector.viewport(), projector.conventions()),
              sides)) {}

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
        const std::uint32_t* numbers =
            cloud_.points.column<const std::uint32_t>(baked_index_column).data();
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

    static Positions positions_of(const Columns& points) {
        return Positions::planar(points.column<const float>(0), points.column<const float>(1),
                                 points.column<const float>(2));
    }

    /// Calls `body(containment, points)` for each run of like blocks that is not outside.
    template <class Body>
    void for_each_run(Range inputs, Body body) const {
        const std::size_t first_block = inputs.first / baked_block_size;
        const Range blocks = {first_block, divide_up(inputs.end(), baked_block_size) - first_block};
        constexpr std::size_t at_once = 1024;
        for_each_piece(blocks, at_once, [&](Range piece) {
            const auto corner = [&](std::size_t first_plane) {
                const auto plane = [&](std::size_t axis) {
                    return &cloud_.bounds.column<const float>(first_plane + axis)[piece.first];
                };
                return Arrays{plane(0), plane(1), plane(2), nullptr};
            };
            std::uint8_t classes[at_once];
            kernels_for<BoundsKernels>(input_.options())
                .classify(volume_, {corner(0), corner(3), nullptr}, piece.count, classes);

            for (std::size_t start = 0, end = 0; start < piece.count; start = end) {
                while (end < piece.count && classes[end] == classes[start]) {
                    ++end;
                }
                const auto containment = static_cast<Containment>(classes[start]);
                const std::size_t first =
                    std::max((piece.first + start) * baked_block_size, inputs.first);
                const std::size_t last =
                    std::min((piece.first + end) * baked_block_size, inputs.end());
                if (containment != Containment::outside) {
                    body(containment, Range{first, last - first});
                }
            }
        });
    }

    const BakedCloud& cloud_;
    SideLimits sides_;
    const VisiblePoints& out_;
    Positions positions_;
    ProjectionInput input_;
    Volume volume_;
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
