// Reference projection.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
Summary project_any(const Projection& projection, const Vertices& in, std::size_t count,
                    const AnyOutputs& out, Summarize summarize) {
    Summary summary;
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        const Screen screen = to_screen<Math>(projection, clip);
        const std::uint8_t flags = flags_of(projection, clip);
        write_floats(out, i, {screen.x, screen.y, screen.depth, screen.inv_w});
        write_if_wanted(out.flags, i, flags);
        summary = merge(summary, {flags, flags});
    }
    return out.flags.first != nullptr || summarize == Summarize::always ? summary
                                                                        : Summary::unknown();
}

template <class Math, class In, std::size_t step>
Summary project(const Projection& projection, const In& in, std::size_t count,
                const ScreenArrays& out) {
    const auto clip_of = [&](std::size_t i) { return clip_at<Math>(projection, in, i); };
    return project_all<Math>(projection, clip_of, count, out, step);
}

template <class Math>
constexpr ProjectKernels table = {
    .project_any = project_any<Math>,
    .project = project<Math, Arrays, 1>,
    .project_interleaved = project<Math, Interleaved, 1>,
    .project_packed = project<Math, Interleaved, 3>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(ProjectKernels)
