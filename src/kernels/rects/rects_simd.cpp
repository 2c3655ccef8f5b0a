// Screen rectangles, with one box in each lane.
#include "kernels/instances/simd_compose.hpp"
#include "kernels/rects/simd_small_box.hpp"
#include "kernels/rects/simd_sphere.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

using rects::Extent;
using rects::LaneBox;
using rects::LaneMatrices;

template <class Math>
FRUSTA_INLINE void write_rects(Partial batch, const RectProjection& projection,
                               const Extent& extent, const RectArrays& out) {
    Mask shown = as_mask(extent.flags == Ints(0));
    auto mapped = [&](std::size_t axis, bool high) {
        Floats end = axis == 2 ? extent.nearest : (high ? extent.high : extent.low)[axis];
        Floats padded = end + Floats(high ? projection.padding[axis] : -projection.padding[axis]);
        Floats inside =
            xsimd::min(xsimd::max(padded, Floats(axis == 2 ? 0.0f : -1.0f)), Floats(1.0f));
        Floats window =
            Math::mul_add(inside, Floats(projection.scale[axis]), Floats(projection.offset[axis]));
        return xsimd::select(shown, window, Floats(0.0f));
    };
    const bool flipped = projection.scale[1] < 0;
    const auto store = [&](float* array, Floats values) {
        batch.count == width ? Whole{batch.first}.store(array, values) : batch.store(array, values);
    };
    store(out.min_x, mapped(0, false));
    store(out.max_x, mapped(0, true));
    store(out.min_y, mapped(1, flipped));
    store(out.max_y, mapped(1, !flipped));
    if (out.nearest_depth != nullptr) {
        store(out.nearest_depth, mapped(2, projection.reversed_depth));
    }
    if (out.flags != nullptr) {
        batch.store_bytes(out.flags, extent.flags);
    }
    if (out.nearest_w != nullptr) {
        store(out.nearest_w, xsimd::select(shown, extent.least_w, Floats(0.0f)));
    }
}

FRUSTA_INLINE LaneBox load_box(Partial batch, const BoundsArrays& in) {
    // A batch is so much work that the processor cannot look ahead to the next by itself.
    PlanarReader(in.low).prefetch_after(batch.first);
    PlanarReader(in.high).prefetch_after(batch.first);
    const auto ends = [&](auto part) -> LaneBox {
        return {{{part.load(in.low.x), part.load(in.low.y), part.load(in.low.z)},
                 {part.load(in.high.x), part.load(in.high.y), part.load(in.high.z)}}};
    };
    return batch.count == width ? ends(Whole{batch.first}) : ends(batch);
}

template <class Math>
FRUSTA_KERNEL void set_products(LaneMatrices& product, Partial batch, const RectProjection& view,
                                const Matrices& models) {
    prefetch_rows(models.first + batch.first * models.stride, models.stride, 2 * width);
    Four<Quad> columns = load_columns(models, batch);
    auto multiply = [&](std::size_t column, const Quad& model) {
        Floats elements[] = {model.x, model.y, model.z, model.w};
        FRUSTA_UNROLL
        for (std::size_t row = 0; row < 4; ++row) {
            Floats value(0.0f);
            Floats doubt(column == 3 ? smallest_w : 0.0f);
            FRUSTA_UNROLL
            for (std::size_t k = 0; k < 4; ++k) {
                value = Math::mul_add(Floats(view.rows[row][k]), elements[k], value);
                doubt = Math::mul_add(Floats(view.doubts[row][k]), xsimd::abs(elements[k]), doubt);
            }
            product.rows[row][column] = value;
            product.doubts[row][column] = doubt;
        }
    };
    multiply(0, columns.x);
    multiply(1, columns.y);
    multiply(2, columns.z);
    multiply(3, columns.w);
}

/// Without `models`, the bounds are boxes in the world.
template <class Math>
FRUSTA_KERNEL void project_bounds(const RectProjection& view, const BoundsArrays& in,
                                  const Matrices* models, std::size_t count,
                                  const RectArrays& out) {
    const bool reversed = view.reversed_depth;
    LaneMatrices matrices;
    if (models == nullptr) {
        FRUSTA_UNROLL
        for (std::size_t i = 0; i < 16; ++i) {
            matrices.rows[i / 4][i % 4] = Floats(view.rows[i / 4][i % 4]);
            matrices.doubts[i / 4][i % 4] = Floats(view.doubts[i / 4][i % 4]);
        }
    }
    for_each_partial(0, count, [&](Partial batch) {
        if (models != nullptr) {
            set_products<Math>(matrices, batch, view, *models);
        }
        auto of_sphere = [&] {
            Floats center[] = {batch.load(in.low.x), batch.load(in.low.y), batch.load(in.low.z)};
            return rects::extent_of_sphere<Math>(matrices, reversed, center,
                                                 xsimd::abs(batch.load(in.radii)));
        };
        Extent extent = in.radii != nullptr ? of_sphere()
                                            : rects::extent_of_any_box<Math>(matrices, reversed,
                                                                             load_box(batch, in));
        write_rects<Math>(batch, view, extent, out);
    });
}

template <class Math>
void project_boxes(const RectProjection& projection, const BoundsArrays& in, std::size_t count,
                   const RectArrays& out) {
    project_bounds<Math>(projection, in, nullptr, count, out);
}

template <class Math>
void project_objects(const RectProjection& view, const BoundsArrays& local, const Matrices& models,
                     std::size_t count, const RectArrays& out) {
    project_bounds<Math>(view, local, &models, count, out);
}

template <class Math>
constexpr RectKernels table = {
    .project_boxes = project_boxes<Math>,
    .project_objects = project_objects<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(RectKernels)
