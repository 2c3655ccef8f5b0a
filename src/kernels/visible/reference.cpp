// Reference compaction of visible points.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/visible/table.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math, class In>
std::size_t keep_visible(const Projection& projection, SideLimits sides, const In& in,
                         const Numbering& numbering, std::size_t count, const VisibleArrays& out) {
    std::size_t kept = 0;
    const auto put = [&](auto* array, auto value) {
        if (array != nullptr && kept < out.room) {
            array[kept] = value;
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Clip clip = clip_at<Math>(projection, in, i);
        if (flags_of(projection, clip, sides) != 0) {
            continue;
        }
        const Screen screen = to_screen<Math>(projection, clip);
        const auto far_edge = [&](std::size_t axis) {
            return projection.offset[axis] + std::abs(projection.scale[axis]);
        };
        if (sides.clear_of_edges != 0 && (screen.x >= far_edge(0) || screen.y >= far_edge(1))) {
            continue;
        }
        put(out.x, screen.x);
        put(out.y, screen.y);
        put(out.depth, screen.depth);
        put(out.inv_w, screen.inv_w);
        put(out.index, numbering.list != nullptr ? numbering.list[i]
                                                 : numbering.first + static_cast<std::uint32_t>(i));
        ++kept;
    }
    return kept;
}

template <class Math, class In>
std::size_t count_visible(const Projection& projection, SideLimits sides, const In& in,
                          std::size_t count) {
    return keep_visible<Math>(projection, sides, in, {}, count, {});
}

template <class Math>
constexpr VisibleKernels table = {
    .count_visible = count_visible<Math, Arrays>,
    .keep_visible = keep_visible<Math, Arrays>,
    .count_visible_interleaved = count_visible<Math, Interleaved>,
    .keep_visible_interleaved = keep_visible<Math, Interleaved>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(VisibleKernels)
