#include "ops/project/project.hpp"

#include "base/checks.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"

namespace frusta::detail {

Error check_screen_points(std::size_t count, const ScreenPoints& out) noexcept {
    return check_outputs(count, out.x, out.y, out.depth, out.inv_w, out.flags);
}

Summary ScreenWriteStage::project(const ProjectionInput& input, Range range, std::size_t to,
                                  bool stream) {
    const auto& kernels = kernels_for<ProjectKernels>(input.options());
    const LoadStage& loader = input.loader();
    const bool interleaved = loader.is_interleaved_floats();
    const bool packed =
        interleaved && loader.stride() == 12 && floats_.is_packed() && flags_are_direct();
    const bool direct = packed || (is_direct() && (interleaved || loader.is_direct()));

    const auto project_block = [&](Range block, bool streaming) {
        const Range from = {range.first + (block.first - to), block.count};
        const Interleaved rows = {loader.address_of(from.first), loader.stride()};
        if (packed) {
            return kernels.project_packed(
                input.projection(), rows, from.count,
                with_flags(floats_.packed_at(block.first), block.first, streaming));
        }
        Block loaded;
        const ScreenArrays out = at(block.first, streaming);
        const Summary summary =
            interleaved
                ? kernels.project_interleaved(input.projection(), rows, from.count, out)
                : kernels.project(input.projection(), input.fetch(from, loaded), from.count, out);
        flush(block, streaming);
        return summary;
    };

    Summary summary = with_flags_ ? Summary{} : Summary::unknown();
    floats_.write({to, range.count}, stream, [&](Range part, bool streaming) {
        for_each_block(part, direct, [&](Range block) {
            summary = merge(summary, project_block(block, streaming));
        });
    });
    return summary;
}

Summary project_all(const ProjectionInput& input, const ScreenPoints& out,
                    Summarize summarize) noexcept {
    const bool stream = should_stream(input.loader(), {out.x, out.y, out.depth, out.inv_w});
    return Tasks(input.options().parallel, input.loader().size()).summarize([&](Range range) {
        return ScreenWriteStage(input.options(), out, summarize)
            .project(input, range, range.first, stream);
    });
}

} // namespace frusta::detail
