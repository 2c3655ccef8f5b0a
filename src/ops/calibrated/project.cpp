// Projection through a CalibratedCamera: of every point, or of the visible ones.
#include "ops/project/project.hpp"

#include "exec/compaction.hpp"
#include "exec/tasks.hpp"
#include "math/mapping.hpp"
#include "ops/calibrated/calibrated_input.hpp"
#include "ops/project/visible.hpp"

namespace frusta {
namespace detail {
namespace {

class SeenPointsJob final : public Compaction {
public:
    SeenPointsJob(const CalibratedInput& input, const VisiblePoints& out)
        : Compaction(input.loader().options().parallel, {input.loader().size()}), input_(input),
          out_(out) {}

private:
    std::size_t count(Range inputs) const override {
        std::size_t seen = 0;
        for_each_piece(inputs, block_size,
                       [&](Range block) { seen += input_.keep_visible(block, {}, inputs.end()); });
        return seen;
    }

    std::size_t write(Range inputs, Range place) const override {
        WriteStage floats(input_.loader().options(), {out_.x, out_.y, out_.depth, out_.inv_w});
        StagedOutput<std::uint32_t> index(out_.index);
        std::size_t at = place.first;
        for_each_piece(inputs, block_size, [&](Range block) {
            const OutputArrays to = floats.if_wanted(at);
            const std::size_t room = std::min(place.end() - at, block_size);
            const std::size_t kept = input_.keep_visible(
                block, {to.x, to.y, to.z, to.w, index.if_wanted(at), room}, inputs.end());
            if (kept != 0) {
                floats.flush({at, kept});
                index.flush({at, kept});
                at += kept;
            }
        });
        return at - place.first;
    }

    const CalibratedInput& input_;
    const VisiblePoints& out_;
};

/// Checks the arguments and returns `use(job, room)`.
template <class Use>
Result<std::size_t> with_seen_points(const CalibratedCamera& camera, const Positions& positions,
                                     const VisiblePoints& out, const VisibleOptions& options,
                                     Use use) {
    FRUSTA_CHECK(check_numbered(positions.size()));
    const Viewport image = Viewport::sized(camera.lens().width, camera.lens().height);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(check_positions(camera.options(), positions),
                 side_limits_of(image, options.margin), room);
    const CalibratedInput input(camera, LoadStage(camera.options(), positions), options.margin);
    return use(SeenPointsJob(input, out), *room);
}

} // namespace
} // namespace detail

using namespace detail;

Result<Summary> CalibratedCamera::project(const Positions& positions,
                                          const ScreenPoints& out) const noexcept {
    FRUSTA_CHECK(check_positions(options_, positions), check_screen_points(positions.size(), out));
    const CalibratedInput input(*this, LoadStage(options_, positions));
    const Summary summary = Tasks(options_.parallel, positions.size()).summarize([&](Range range) {
        ScreenWriteStage writer(options_, out);
        Summary part;
        for_each_block(range, writer.is_direct() && input.loader().is_direct(), [&](Range block) {
            part = merge(part, input.project(block, writer.at(block.first)));
            writer.flush(block);
        });
        return part;
    });
    return out.flags.wanted() ? summary : Summary::unknown();
}

Result<std::size_t> project_visible(const CalibratedCamera& camera, const Positions& positions,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    return with_seen_points(
        camera, positions, out, options,
        [](const Compaction& job, std::size_t room) { return job.write_all(room); });
}

Result<std::size_t> project_visible_in_pieces(const CalibratedCamera& camera,
                                              const Positions& positions, const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options) noexcept {
    return with_seen_points(camera, positions, out, options,
                            [&](const Compaction& job, std::size_t room) {
                                return job.write_in_pieces(room, receiver);
                            });
}

Result<std::size_t> count_visible(const CalibratedCamera& camera, const Positions& positions,
                                  const VisibleOptions& options) noexcept {
    return with_seen_points(camera, positions, {}, options,
                            [](const Compaction& job, std::size_t) { return job.count_all(); });
}

} // namespace frusta
