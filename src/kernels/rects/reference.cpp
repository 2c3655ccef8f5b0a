// Reference screen rectangles.
#include "kernels/rects/reference_box.hpp"

namespace frusta::detail::reference {
namespace {

template <class Math>
void write_rect(const RectProjection& projection, const rects::Extent& extent,
                const RectArrays& out, std::size_t i) {
    const auto mapped = [&](std::size_t axis, bool high) {
        const float padding = projection.padding[axis];
        const float end = high ? extent.high[axis] + padding : extent.low[axis] - padding;
        const float inside = std::clamp(end, axis == 2 ? 0.0f : -1.0f, 1.0f);
        return extent.flags != 0
                   ? 0
                   : Math::mul_add(inside, projection.scale[axis], projection.offset[axis]);
    };
    const bool flipped = projection.scale[1] < 0;
    out.min_x[i] = mapped(0, false);
    out.max_x[i] = mapped(0, true);
    out.min_y[i] = mapped(1, flipped);
    out.max_y[i] = mapped(1, !flipped);
    out.nearest_depth[i] = mapped(2, projection.reversed_depth);
    out.flags[i] = extent.flags;
}

rects::Point point_at(const Arrays& points, std::size_t i) {
    return {points.x[i], points.y[i], points.z[i]};
}

template <class Math>
void project_boxes(const RectProjection& projection, const BoundsArrays& in, std::size_t count,
                   const RectArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const rects::Extent extent =
            rects::extent_of_box<Math>(projection, point_at(in.low, i), point_at(in.high, i));
        write_rect<Math>(projection, extent, out, i);
    }
}

template <class Math>
constexpr RectKernels table = {
    .project_boxes = project_boxes<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(RectKernels)
