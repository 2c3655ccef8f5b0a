#include "ops/project/project.hpp"

#include "base/checks.hpp"
#include "exec/streaming.hpp"
#include "exec/tasks.hpp"

namespace frusta::detail {

Error check_screen_points(std::size_t count, const ScreenPoints& out) noexcept {
    return check_outputs(count, out.x, out.y, out.depth, out.inv_w, out.flags);
}

Summary project_range(const ProjectionInput& input, Range range, const OutputLayout& out,
                      std::size_t to, bool stream) noexcept {
    const auto& kernels = kernels_for<ProjectKernels>(input.options());
    Summary summary;
    out.for_each_part({to, range.count}, stream, [&](Range part, bool streaming) {
        const Vertices in = input.vertices_from(range.first + (part.first - to));
        summary = merge(summary, kernels.project(input.projection(), in, part.count,
                                                 out.from(part.first, streaming)));
    });
    return summary;
}

Summary project_all(const ProjectionInput& input, const ScreenPoints& out,
                    Summarize summarize) noexcept {
    const ClipPoints floats = {out.x, out.y, out.depth, out.inv_w};
    const OutputLayout layout(input.options(), floats, out.flags, summarize);
    const bool stream = should_stream(input.loader(), floats);
    const Summary summary =
        Tasks(input.options().parallel, input.loader().size()).summarize([&](Range range) {
            return project_range(input, range, layout, range.first, stream);
        });
    return out.flags.wanted() || summarize == Summarize::always ? summary : Summary::unknown();
}

} // namespace frusta::detail
