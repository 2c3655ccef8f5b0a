#include "ops/project/visible.hpp"

#include "exec/delivery.hpp"
#include "math/mapping.hpp"
#include "ops/project/project.hpp"

namespace frusta {
namespace detail {

Result<std::size_t> room_of(const VisiblePoints& out) noexcept {
    FRUSTA_CHECK(check_outputs(out.size(), out.x, out.y, out.depth, out.inv_w, out.index));
    const bool any_wanted = out.x.wanted() || out.y.wanted() || out.depth.wanted() ||
                            out.inv_w.wanted() || out.index.wanted();
    return any_wanted ? out.size() : std::size_t{UINT32_MAX};
}

Result<SideLimits> visible_sides_of(const Projector& projector, double margin) noexcept {
    Result<SideLimits> sides = side_limits_of(projector.viewport(), margin);
    if (sides && margin == 0) {
        // A few roundings of a coordinate, as a share of half the viewport.
        const Projection& projection = projector.internal_projection();
        const auto doubt = [&](std::size_t axis) {
            const float half = std::abs(projection.scale[axis]);
            const float error = 0x1p-21f * (std::abs(projection.offset[axis]) + half);
            return error < half ? error / half : 1;
        };
        // A viewport no wider than that has nothing but edges, and keeps them.
        sides->clear_of_edges = 1 - std::max(doubt(0), doubt(1));
    }
    return sides;
}

std::size_t count_visible(const ProjectionInput& input, SideLimits sides, Range range) noexcept {
    const auto& kernels = kernels_for<VisibleKernels>(input.options());
    const LoadStage& loader = input.loader();
    if (loader.is_interleaved_floats()) {
        return kernels.count_visible_interleaved(input.projection(), sides,
                                                 loader.interleaved_from(range.first), range.count);
    }
    Block loaded;
    std::size_t count = 0;
    for_each_block(range, loader.is_direct(), [&](Range block) {
        count += kernels.count_visible(input.projection(), sides, input.fetch(block, loaded),
                                       block.count);
    });
    return count;
}

void VisibleWriteStage::add(std::size_t kept) noexcept {
    if (const Range written = rest_.take(kept); written.count != 0) {
        floats_.flush(written);
        index_.flush(written);
    }
}

void VisibleWriteStage::keep_visible(const ProjectionInput& input, SideLimits sides, Range range,
                                     const std::uint32_t* numbers) noexcept {
    const auto& kernels = kernels_for<VisibleKernels>(input.options());
    const LoadStage& loader = input.loader();
    const bool interleaved = loader.is_interleaved_floats();
    Block loaded;
    for_each_block(range, (interleaved || loader.is_direct()) && is_direct(), [&](Range block) {
        const Numbering numbering = {numbers != nullptr ? numbers + block.first : nullptr,
                                     static_cast<std::uint32_t>(block.first)};
        const auto out = next<VisibleArrays>();
        add(interleaved
                ? kernels.keep_visible_interleaved(input.projection(), sides,
                                                   loader.interleaved_from(block.first), numbering,
                                                   block.count, out)
                : kernels.keep_visible(input.projection(), sides, input.fetch(block, loaded),
                                       numbering, block.count, out));
    });
}

namespace {

Result<std::size_t> deliver_visible(const Projector& projector, const Positions& positions,
                                    const VisiblePoints& out, const VisibleOptions& options,
                                    Delivery to) {
    FRUSTA_CHECK(check_numbered(positions.size()));
    const Result<SideLimits> sides = visible_sides_of(projector, options.margin);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(check_positions(projector.options(), positions), sides, room);
    const ProjectionInput input = input_of(projector, positions);
    const auto count = [&](Range inputs) { return count_visible(input, *sides, inputs); };
    const auto write = [&](Range inputs, Range place) {
        VisibleWriteStage writer(input.options(), out, place);
        writer.keep_visible(input, *sides, inputs);
        return writer.kept();
    };
    return deliver({{input.options().parallel, positions.size()}, count, write}, *room, to);
}

} // namespace
} // namespace detail

using namespace detail;

Result<std::size_t> project_visible(const Projector& projector, const Positions& positions,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    return deliver_visible(projector, positions, out, options, Delivery::whole);
}

Result<std::size_t> project_visible_in_pieces(const Projector& projector,
                                              const Positions& positions, const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options) noexcept {
    return deliver_visible(projector, positions, out, options, receiver);
}

Result<std::size_t> count_visible(const Projector& projector, const Positions& positions,
                                  const VisibleOptions& options) noexcept {
    return deliver_visible(projector, positions, {}, options, Delivery::count_only);
}

} // namespace frusta
