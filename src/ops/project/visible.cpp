#include "ops/project/visible.hpp"

#include "base/checks.hpp"
#include "exec/compaction.hpp"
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

void VisibleWriteStage::keep_visible(const ProjectionInput& input, SideLimits sides, Range range,
                                     const std::uint32_t* numbers) {
    const auto& kernels = kernels_for<VisibleKernels>(input.options());
    const bool interleaved = input.loader().is_interleaved_floats();
    const bool direct = (interleaved || input.loader().is_direct()) &&
                        floats_.is_direct_or_skipped() && index_.is_direct_or_skipped();
    Block loaded;
    for_each_block(range, direct, [&](Range block) {
        const std::size_t at = place_.first + kept_;
        const std::size_t room = place_.count - kept_;
        const OutputArrays floats = floats_.if_wanted(at);
        const Numbering numbering = {numbers != nullptr ? numbers + block.first : nullptr,
                                     static_cast<std::uint32_t>(block.first)};
        const VisibleArrays out = {floats.x,
                                   floats.y,
                                   floats.z,
                                   floats.w,
                                   index_.if_wanted(at),
                                   direct ? room : std::min(room, block_size)};
        const std::size_t kept =
            interleaved
                ? kernels.keep_visible_interleaved(input.projection(), sides,
                                                   input.loader().interleaved_from(block.first),
                                                   numbering, block.count, out)
                : kernels.keep_visible(input.projection(), sides, input.fetch(block, loaded),
                                       numbering, block.count, out);
        floats_.flush({at, kept});
        index_.flush({at, kept});
        kept_ += kept;
    });
}

void VisibleWriteStage::keep_all(const ProjectionInput& input, Range range,
                                 const std::uint32_t* numbers, bool stream) {
    const std::size_t at = place_.first + kept_;
    project_range(input, range,
                  OutputLayout(input.options(), {out_.x, out_.y, out_.depth, out_.inv_w}), at,
                  stream);
    if (out_.index.wanted()) {
        for_each_block({0, range.count}, index_.is_direct(), [&](Range block) {
            std::copy_n(numbers + range.first + block.first, block.count,
                        index_.at(at + block.first));
            index_.flush({at + block.first, block.count});
        });
    }
    kept_ += range.count;
}

namespace {

class VisiblePointsJob final : public Compaction {
public:
    VisiblePointsJob(const ProjectionInput& input, SideLimits sides, const VisiblePoints& out)
        : Compaction(input.options().parallel, {input.loader().size()}), input_(input),
          sides_(sides), out_(out) {}

private:
    std::size_t count(Range inputs) const override { return count_visible(input_, sides_, inputs); }

    std::size_t write(Range inputs, Range place) const override {
        VisibleWriteStage writer(input_.options(), out_, place);
        writer.keep_visible(input_, sides_, inputs);
        return writer.kept();
    }

    const ProjectionInput& input_;
    SideLimits sides_;
    const VisiblePoints& out_;
};

/// Checks the arguments and returns `use(job, room)`.
template <class Use>
Result<std::size_t> with_job(const Projector& projector, const Positions& positions,
                             const VisiblePoints& out, const VisibleOptions& options, Use use) {
    FRUSTA_CHECK(check_numbered(positions.size()));
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.margin);
    const Result<std::size_t> room = room_of(out);
    FRUSTA_CHECK(check_positions(projector.options(), positions), sides, room);
    return use(VisiblePointsJob(input_of(projector, positions), *sides, out), *room);
}

} // namespace
} // namespace detail

using namespace detail;

Result<std::size_t> project_visible(const Projector& projector, const Positions& positions,
                                    const VisiblePoints& out,
                                    const VisibleOptions& options) noexcept {
    return with_job(projector, positions, out, options,
                    [](const Compaction& job, std::size_t room) { return job.write_all(room); });
}

Result<std::size_t> project_visible_in_pieces(const Projector& projector,
                                              const Positions& positions, const VisiblePoints& out,
                                              const PieceReceiver& receiver,
                                              const VisibleOptions& options) noexcept {
    return with_job(projector, positions, out, options,
                    [&](const Compaction& job, std::size_t room) {
                        return job.write_in_pieces(room, receiver);
                    });
}

Result<std::size_t> count_visible(const Projector& projector, const Positions& positions,
                                  const VisibleOptions& options) noexcept {
    return with_job(projector, positions, {}, options,
                    [](const Compaction& job, std::size_t) { return job.count_all(); });
}

} // namespace frusta
