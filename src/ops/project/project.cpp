#include "ops/project/project.hpp"

#include "base/checks.hpp"
#include "exec/small_job.hpp"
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

namespace {

ScreenPoints as_screen_points(const ScreenPoints& out) {
    return out;
}

ScreenPoints as_screen_points(const Points& out) {
    return {out.x, out.y, out.z};
}

// These two are apart, so that small calls do not pay for their stack frames.

template <class Views>
FRUSTA_NOINLINE Result<Summary> project_long_job(const Options& options,
                                                 const Projection& projection, const Mat4& matrix,
                                                 const Positions& positions, const Views& views) {
    const ScreenPoints out = as_screen_points(views);
    FRUSTA_CHECK(check_screen_points(positions.size(), out));
    return project_all({LoadStage(options, positions), projection, matrix}, out);
}

FRUSTA_NOINLINE Summary project_doubles(const ProjectKernels& kernels, const Projection& projection,
                                        const Vertices& in, std::size_t count,
                                        const AnyOutputs& out) {
    Projection shapeless = projection;
    shapeless.shape = Shape::general;
    return kernels.project(shapeless, in, count, out);
}

} // namespace

template <class Views>
Result<Summary> check_and_project(const Options& options, const Projection& projection,
                                  const Mat4& matrix, const Positions& positions,
                                  const Views& out) noexcept {
    FRUSTA_CHECK(check_positions(options, positions));
    const std::size_t count = positions.size();
    AnyOutputs outputs;
    if (!is_small_job(options, count, out, outputs)) {
        return project_long_job(options, projection, matrix, positions, out);
    }
    const Vertices in = vertices_of(positions, matrix.data());
    const auto& kernels = kernels_for<ProjectKernels>(options);
    return is_doubles(in.format) ? project_doubles(kernels, projection, in, count, outputs)
                                 : kernels.project(projection, in, count, outputs);
}

template Result<Summary> check_and_project(const Options&, const Projection&, const Mat4&,
                                           const Positions&, const ScreenPoints&) noexcept;
template Result<Summary> check_and_project(const Options&, const Projection&, const Mat4&,
                                           const Positions&, const Points&) noexcept;

} // namespace frusta::detail
