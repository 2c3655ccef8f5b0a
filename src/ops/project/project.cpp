#include "ops/project/project.hpp"

#include "base/checks.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"

namespace frusta::detail {

Error check_screen_points(std::size_t count, const ScreenPoints& out) noexcept {
    return check_outputs(count, out.x, out.y, out.depth, out.inv_w, out.flags);
}

// The one place that picks a loop of its own for a layout. Each is there because a row of the
// comparison pays for it.
Summary project_range(const ProjectionInput& input, Range range, const OutputLayout& out,
                      std::size_t to, bool stream, Summarize summarize) noexcept {
    const auto& kernels = kernels_for<ProjectKernels>(input.options());
    const LoadStage& loader = input.loader();
    const Projection& projection = input.projection();
    const auto project_part = [&](std::size_t from, Range part, bool streaming) {
        if (summarize == Summarize::if_flags_wanted) {
            const ScreenArrays arrays = out.arrays_from(part.first, streaming);
            if (out.is_arrays() && loader.is_direct()) {
                return kernels.project(projection, loader.arrays_from(from), part.count, arrays);
            }
            if (out.is_arrays() && loader.is_interleaved_floats()) {
                return kernels.project_interleaved(projection, loader.interleaved_from(from),
                                                   part.count, arrays);
            }
            if (out.is_packed() && loader.is_interleaved_floats() && loader.stride() == 12) {
                return kernels.project_packed(projection, loader.interleaved_from(from), part.count,
                                              arrays);
            }
        }
        return kernels.project_any(projection, input.vertices_from(from), part.count,
                                   out.from(part.first, streaming), summarize);
    };
    Summary summary;
    out.for_each_part({to, range.count}, stream, [&](Range part, bool streaming) {
        summary = merge(summary, project_part(range.first + (part.first - to), part, streaming));
    });
    return summary;
}

Summary project_all(const ProjectionInput& input, const ScreenPoints& out,
                    Summarize summarize) noexcept {
    const ClipPoints floats = {out.x, out.y, out.depth, out.inv_w};
    const OutputLayout layout(input.options(), floats, out.flags);
    const bool stream = should_stream(input.loader(), floats);
    if (out.flags.wanted()) {
        summarize = Summarize::if_flags_wanted;
    }
    const Summary summary =
        Tasks(input.options().parallel, input.loader().size()).summarize([&](Range range) {
            return project_range(input, range, layout, range.first, stream, summarize);
        });
    return out.flags.wanted() || summarize == Summarize::always ? summary : Summary::unknown();
}

} // namespace frusta::detail
