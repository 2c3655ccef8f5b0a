// Sizes on screen, nearest w and normal cones. reference.cpp explains each.
#include "kernels/bounds/simd_bounds_readers.hpp"
#include "kernels/common/simd_compactor.hpp"
#include "kernels/lod/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class Math>
FRUSTA_INLINE SphereLanes sphere_around(const BoxLanes& boxes) {
    SphereLanes spheres;
    Floats half[3];
    split_into_halves(boxes, spheres.center, half);
    spheres.radius = Isa::sqrt(sum_of_products<Math>(half, half, Floats(0.0f)));
    return spheres;
}

FRUSTA_INLINE void find_sight_lines(const Viewpoint& view, const SphereLanes& spheres,
                                    Floats (&line)[3]) {
    FRUSTA_UNROLL
    for (std::size_t k = 0; k < 3; ++k) {
        line[k] = (spheres.center[k] * Floats(view.spread) - Floats(view.eye[k])) -
                  Floats(view.eye_rest[k]);
    }
}

template <class Math>
FRUSTA_KERNEL void sizes(const Viewpoint& viewpoint, const BoundsSource& source, std::size_t count,
                         float* out) {
    Viewpoint view = viewpoint;
    BoundsSource in = source;
    for_each_batch(count, [&](auto batch) {
        SphereLanes spheres = holds_spheres(in) ? read_spheres(in, batch)
                                                : sphere_around<Math>(read_boxes(in, batch));
        Floats line[3];
        find_sight_lines(view, spheres, line);
        Floats reach = spheres.radius * Floats(view.spread);
        Floats square = sum_of_products<Math>(line, line, Floats(0.0f)) - reach * reach;
        Mask measurable = (Floats(0.0f) < square) & is_below_infinity(square);
        // An eye inside a sphere is no fault, so those lanes must raise nothing.
        Floats tangent = Isa::sqrt(xsimd::select(measurable, square, Floats(1.0f)));
        Floats pixels = Floats(view.pixels_per_radius) * Isa::divide(spheres.radius, tangent);
        batch.store(out, xsimd::select(measurable, pixels, infinities()));
    });
}

template <class Math>
FRUSTA_KERNEL void least_of_row(const float* row, const BoundsSource& source, std::size_t count,
                                float* out) {
    Floats spread[] = {Floats(row[0]), Floats(row[1]), Floats(row[2]), Floats(row[3]),
                       Floats(row[4])};
    BoundsSource in = source;
    for_each_batch(count, [&](auto batch) {
        if (holds_spheres(in)) {
            SphereLanes spheres = read_spheres(in, batch);
            Floats at_center = sum_of_products<Math>(spread, spheres.center, spread[3]);
            batch.store(out, finite_or_lowest(at_center - spread[4] * spheres.radius,
                                              magnitude_of(spheres)));
            return;
        }
        BoxLanes boxes = read_boxes(in, batch);
        const auto end = [&](std::size_t k) {
            return xsimd::select(spread[k] < Floats(0.0f), boxes.high[k], boxes.low[k]);
        };
        Floats corner[] = {end(0), end(1), end(2)};
        batch.store(out, finite_or_lowest(sum_of_products<Math>(spread, corner, spread[3]),
                                          magnitude_of(boxes)));
    });
}

/// Lists the elements that are in view, except those that `dropped(batch)` names.
template <class Dropped>
FRUSTA_INLINE std::size_t keep_in_view(const std::uint32_t* in_view, std::size_t count,
                                       const KeptList& list, Dropped dropped) {
    constexpr unsigned all_lanes = (1U << width) - 1;
    KeptList out = list;
    Compactor compactor(out.room);
    for_each_batch(count, [&](auto batch) {
        Ints words = load_words(batch, in_view);
        const unsigned gone = Isa::bits(as_mask(words == Ints(0)) | dropped(batch));
        compactor.add_numbers(batch, batch.live(gone ^ all_lanes), out);
    });
    return compactor.kept();
}

FRUSTA_KERNEL std::size_t keep_at_least(float least, const float* pixels,
                                        const std::uint32_t* in_view, std::size_t count,
                                        const KeptList& out) {
    return keep_in_view(in_view, count, out,
                        [&](auto batch) { return batch.load(pixels) < Floats(least); });
}

template <class Math>
FRUSTA_KERNEL std::size_t keep_facing(const Viewpoint& view, const BoundsSource& in,
                                      const NormalCones& cones, const std::uint32_t* in_view,
                                      std::size_t count, const KeptList& out) {
    Floats reach_per_radius(view.spread * (1 + cone_margin));
    return keep_in_view(in_view, count, out, [&](auto batch) {
        SphereLanes spheres = read_spheres(in, batch);
        Floats line[3];
        find_sight_lines(view, spheres, line);
        Floats axis[] = {batch.load(cones.axes.x), batch.load(cones.axes.y),
                         batch.load(cones.axes.z)};
        Floats distance = Isa::sqrt(sum_of_products<Math>(line, line, Floats(0.0f)));
        Floats limit = Math::mul_add(batch.load(cones.cutoffs) + Floats(cone_margin), distance,
                                     spheres.radius * reach_per_radius);
        return limit < sum_of_products<Math>(line, axis, Floats(0.0f));
    });
}

template <class Math>
constexpr LodKernels table = {
    .sizes = sizes<Math>,
    .least_of_row = least_of_row<Math>,
    .keep_at_least = keep_at_least,
    .keep_facing = keep_facing<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(LodKernels)
