#include "ops/project/visible.hpp"

#include "exec/spill.hpp"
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

Result<std::size_t> deliver_points(const Workload& load, decltype(Compaction::count) count,
                                   PointWriter write, const VisiblePoints& out, std::size_t room,
                                   Delivery to) noexcept {
    const auto write_out = [&](Range inputs, Range place) { return write(out, inputs, place); };
    const auto pour = [&](Range inputs, Outlet& outlet) {
        const bool wanted[] = {out.x.wanted(), out.y.wanted(), out.depth.wanted(),
                               out.inv_w.wanted(), out.index.wanted()};
        const auto arrays = static_cast<std::size_t>(std::ranges::count(wanted, true));
        alignas(cache_line) std::byte memory[7680];
        Spill spill(memory, std::max<std::size_t>(arrays, 1) * sizeof(float));
        const VisiblePoints spare = {spill.stand_in_for(out.x), spill.stand_in_for(out.y),
                                     spill.stand_in_for(out.depth), spill.stand_in_for(out.inv_w),
                                     spill.stand_in_for(out.index)};
        spill.pour(inputs, outlet, write_out,
                   [&](Range step, Range place) { return write(spare, step, place); });
    };
    return deliver({load, count, write_out}, room, to, pour);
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
    const auto write = [&](const VisiblePoints& arrays, Range inputs, Range place) {
        VisibleWriteStage writer(input.options(), arrays, place);
        writer.keep_visible(input, *sides, inputs);
        return writer.kept();
    };
    return deliver_points({input.options().parallel, positions.size()}, count, write, out, *room,
                          to);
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
