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
    batch.store(out.min_x, mapped(0, false));
    batch.store(out.max_x, mapped(0, true));
    batch.store(out.min_y, mapped(1, flipped));
    batch.store(out.max_y, mapped(1, !flipped));
    batch.store(out.nearest_depth, mapped(2, projection.reversed_depth));
    batch.store_bytes(out.flags, extent.flags);
}

FRUSTA_INLINE LaneBox load_box(Partial batch, const BoundsArrays& in) {
    // A batch is so much work that the processor cannot look ahead to the next by itself.
    PlanarReader(in.low).prefetch_after(batch.first);
    PlanarReader(in.high).prefetch_after(batch.first);
    return {{{batch.load(in.low.x), batch.load(in.low.y), batch.load(in.low.z)},
             {batch.load(in.high.x), batch.load(in.high.y), batch.load(in.high.z)}}};
}

template <class Math>
FRUSTA_KERNEL void project_boxes(const RectProjection& projection, const BoundsArrays& in,
                                 std::size_t count, const RectArrays& out) {
    LaneMatrices matrices;
    for (std::size_t i = 0; i < 16; ++i) {
        matrices.rows[i / 4][i % 4] = Floats(projection.rows[i / 4][i % 4]);
        matrices.doubts[i / 4][i % 4] = Floats(projection.doubts[i / 4][i % 4]);
    }
    for_each_partial(0, count, [&](Partial batch) {
        Extent extent = rects::extent_of_any_box<Math>(matrices, projection.reversed_depth,
                                                       load_box(batch, in));
        write_rects<Math>(batch, projection, extent, out);
    });
}

template <class Math>
FRUSTA_KERNEL LaneMatrices with_models(Partial batch, const RectProjection& view,
                                       const Matrices& models) {
    prefetch_rows(models.first + batch.first * models.stride, models.stride, 2 * width);
    Four<Quad> columns = load_columns(models, batch);
    LaneMatrices product;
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
    return product;
}

template <class Math>
FRUSTA_KERNEL void project_objects(const RectProjection& view, const BoundsArrays& local,
                                   const Matrices& models, std::size_t count,
                                   const RectArrays& out) {
    const bool reversed = view.reversed_depth;
    for_each_partial(0, count, [&](Partial batch) {
        LaneMatrices matrices = with_models<Math>(batch, view, models);
        auto of_sphere = [&] {
            Floats center[] = {batch.load(local.low.x), batch.load(local.low.y),
                               batch.load(local.low.z)};
            return rects::extent_of_sphere<Math>(matrices, reversed, center,
                                                 xsimd::abs(batch.load(local.radii)));
        };
        Extent extent =
            local.radii != nullptr
                ? of_sphere()
                : rects::extent_of_any_box<Math>(matrices, reversed, load_box(batch, local));
        write_rects<Math>(batch, view, extent, out);
    });
}

template <class Math>
constexpr RectKernels table = {
    .project_boxes = project_boxes<Math>,
    .project_objects = project_objects<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(RectKernels)
