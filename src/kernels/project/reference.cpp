// Reference projection.
#include "kernels/common/reference_vertex.hpp"
#include "kernels/project/table.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
auto interleaved(const Projection& projection, const Interleaved& in) {
    return [&projection, in](std::size_t i) {
        const std::byte* vertex = in.first + i * in.stride;
        return to_clip<Math>(projection, read<float>(vertex, 0), read<float>(vertex, 1),
                             read<float>(vertex, 2));
    };
}

template <class Math>
Summary project(const Projection& projection, const Arrays& in, std::size_t count,
                const ScreenArrays& out) {
    const auto planar = [&](std::size_t i) { return clip_at<Math>(projection, in, i); };
    return project_all<Math>(projection, planar, count, out);
}

template <class Math>
Summary project_interleaved(const Projection& projection, const Interleaved& in, std::size_t count,
                            const ScreenArrays& out) {
    return project_all<Math>(projection, interleaved<Math>(projection, in), count, out);
}

template <class Math>
Summary project_packed(const Projection& projection, const Interleaved& in, std::size_t count,
                       const ScreenArrays& out) {
    return project_all<Math>(projection, interleaved<Math>(projection, in), count, out, 3);
}

template <class Math>
constexpr ProjectKernels table = {
    .project = project<Math>,
    .project_interleaved = project_interleaved<Math>,
    .project_packed = project_packed<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(ProjectKernels)
