// Reference projection.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
Summary project(const Projection& projection, const Vertices& in, std::size_t count,
                const AnyOutputs& out) {
    Summary summary;
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        const Screen screen = to_screen<Math>(projection, clip);
        const std::uint8_t flags = flags_of(projection, clip);
        write_floats(out, i, {screen.x, screen.y, screen.depth, screen.inv_w});
        write_if_wanted(out.flags, i, flags);
        summary = merge(summary, {flags, flags});
    }
    return out.with_flags ? summary : Summary::unknown();
}

template <class Math>
constexpr ProjectKernels table = {.project = project<Math>};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(ProjectKernels)
