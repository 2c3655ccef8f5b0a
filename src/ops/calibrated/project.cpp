// Projection through a CalibratedCamera: of every point, or of the visible ones.
#include "ops/project/project.hpp"

#include "exec/delivery.hpp"
#include "exec/tasks.hpp"
#include "math/mapping.hpp"
#include "ops/calibrated/calibrated_input.hpp"
#include "ops/project/visible.hpp"

namespace frusta {
namespace detail {
namespace {

Result<std::size_t> deliver_seen(const CalibratedCamera& camera, const Positions& positions,
                                 const VisiblePoints& out, const VisibleOptions& options,
                                 Delivery to) {
    FRUSTA_CHECK(check_numbered(positions.size()));
    const Viewport image = Viewport::sized(camera.lens().width, camera.lens().height);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(check_positions(camera.options(), positions),
                 side_limits_of(image, options.margin), room);
    const CalibratedInput input(camera, LoadStage(camera.options(), positions), options.margin);
    const auto count = [&](Range inputs) {
        std::size_t seen = 0;
        for_each_piece(inputs, block_size,
                       [&](Range block) { seen += input.keep_visible(block, {}); });
        return seen;
    };
    const auto write = [&](const VisiblePoints& arrays, Range inputs, Range place) {
        VisibleWriteStage writer(camera.options(), arrays, place);
        for_each_piece(inputs, block_size, [&](Range block) {
            writer.add(input.keep_visible(block, writer.next<SeenArrays>()));
        });
        return writer.kept();
    };
    return deliver_points({camera.options().parallel, positions.size()}, count, write, out, *room,
                          to);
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
        for_each_block(range, writer.is_direct() && input.is_direct(), [&](Range block) {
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
    return deliver_seen(camera, positions, out, options, Delivery::whole);
}

Result<std::size_t> project_visible_in_pieces(const CalibratedCamera& camera,
                                              const Positions& positions, const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options) noexcept {
    return deliver_seen(camera, positions, out, options, receiver);
}

Result<std::size_t> count_visible(const CalibratedCamera& camera, const Positions& positions,
                                  const VisibleOptions& options) noexcept {
    return deliver_seen(camera, positions, {}, options, Delivery::count_only);
}

} // namespace frusta
