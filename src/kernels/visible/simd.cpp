// Projection and compaction in one pass.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_readers.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/visible/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// One bit for each lane whose flags would be 0.
template <class Math>
FRUSTA_INLINE unsigned visible_lanes(const Quad& clip, SideLimits sides) {
    Mask across = xsimd::abs(clip.x) <= Floats(sides.x) * clip.w;
    Mask upright = xsimd::abs(clip.y) <= Floats(sides.y) * clip.w;
    Mask deep = (Floats(0.0f) <= clip.z) & (clip.z <= clip.w);
    Mask ahead = Floats(smallest_w) <= clip.w;
    return Isa::bits((across & upright) & (deep & ahead) & Projecting<Math>::is_valid(clip));
}

template <class Math>
FRUSTA_KERNEL std::size_t count_visible(const Projection& projection, SideLimits sides,
                                        const Arrays& in, std::size_t count) {
    AnyArraysReader reader(in);
    Projecting<Math> projecting(projection, projection.shape);
    std::size_t kept = 0;
    for_each_batch(count, [&](auto batch) {
        kept +=
            Isa::count_bits(batch.live(visible_lanes<Math>(reader.clip(batch, projecting), sides)));
    });
    return kept;
}

template <class Math>
FRUSTA_KERNEL std::size_t keep_visible(const Projection& projection, SideLimits sides,
                                       const Arrays& in, const Numbering& numbering,
                                       std::size_t count, const VisibleArrays& arrays) {
    AnyArraysReader reader(in);
    VisibleArrays out = arrays;
    const auto* const list = reinterpret_cast<const float*>(numbering.list);
    const std::uint32_t first_number = numbering.first;
    Projecting<Math> projecting(projection, projection.shape);
    Compactor compactor(out.room);

    const auto start = [&](auto batch) {
        reader.prefetch_after(batch.first);
        if (list != nullptr) {
            prefetch(list + batch.first, vertices_ahead * sizeof(float));
        }
        return reader.clip(batch, projecting);
    };
    for_each_batch_staggered(count, 0, start, [&](auto batch, const Quad& clip) {
        Quad screen = projecting.to_screen(clip);
        compactor.add(batch.live(visible_lanes<Math>(clip, sides)), [&](auto append) {
            auto put = [&](float* array, Floats values) {
                if (array != nullptr) {
                    append(array, values);
                }
            };
            put(out.x, screen.x);
            put(out.y, screen.y);
            put(out.depth, screen.z);
            put(out.inv_w, screen.w);
            put(reinterpret_cast<float*>(out.index),
                list != nullptr ? batch.load(list) : numbers_of(batch, first_number));
        });
    });
    return compactor.kept();
}

template <class Math>
constexpr VisibleKernels table = {
    .count_visible = count_visible<Math>,
    .keep_visible = keep_visible<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(VisibleKernels)
