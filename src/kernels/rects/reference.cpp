// Reference screen rectangles.
#include "kernels/rects/reference_small_box.hpp"
#include "kernels/rects/reference_sphere.hpp"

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
    if (out.nearest_depth != nullptr) {
        out.nearest_depth[i] = mapped(2, projection.reversed_depth);
    }
    if (out.flags != nullptr) {
        out.flags[i] = extent.flags;
    }
    if (out.nearest_w != nullptr) {
        out.nearest_w[i] = extent.flags != 0 ? 0 : extent.least_w;
    }
}

rects::Point point_at(const Arrays& points, std::size_t i) {
    return {points.x[i], points.y[i], points.z[i]};
}

template <class Math>
void project_boxes(const RectProjection& projection, const BoundsArrays& in, std::size_t count,
                   const RectArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const rects::Extent extent =
            rects::extent_of_any_box<Math>(projection, point_at(in.low, i), point_at(in.high, i));
        write_rect<Math>(projection, extent, out, i);
    }
}

template <class Math>
RectProjection with_model(const RectProjection& view, const Mat4& model) {
    RectProjection product = view;
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            float value = 0;
            float doubt = column == 3 ? smallest_w : 0;
            for (std::size_t k = 0; k < 4; ++k) {
                const auto element = static_cast<float>(model(k, column));
                value = Math::mul_add(view.rows[row][k], element, value);
                doubt = Math::mul_add(view.doubts[row][k], std::abs(element), doubt);
            }
            product.rows[row][column] = value;
            product.doubts[row][column] = doubt;
        }
    }
    return product;
}

template <class Math>
void project_objects(const RectProjection& view, const BoundsArrays& local, const Matrices& models,
                     std::size_t count, const RectArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const RectProjection projection = with_model<Math>(view, model_at(models, i));
        const rects::Point first = point_at(local.low, i);
        const rects::Extent extent =
            local.radii != nullptr
                ? rects::extent_of_sphere<Math>(projection, first, std::abs(local.radii[i]))
                : rects::extent_of_any_box<Math>(projection, first, point_at(local.high, i));
        write_rect<Math>(projection, extent, out, i);
    }
}

template <class Math>
constexpr RectKernels table = {
    .project_boxes = project_boxes<Math>,
    .project_objects = project_objects<Math>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(RectKernels)
