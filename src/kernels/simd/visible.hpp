// Projection and compaction in one pass.
#pragma once

#include "kernels/simd/readers.hpp"
#include "kernels/simd/vertex.hpp"

namespace frusta::kernels::simd {

/// One bit for each lane whose flags would be 0.
template <class V>
FRUSTA_INLINE unsigned visible_lanes(const Quad<Floats<V>>& clip, Reach reach) {
    using F = Floats<V>;
    Mask<V> across = xsimd::abs(clip.x) <= F(reach.x) * clip.w;
    Mask<V> upright = xsimd::abs(clip.y) <= F(reach.y) * clip.w;
    Mask<V> deep = (F(0.0f) <= clip.z) & (clip.z <= clip.w);
    Mask<V> ahead = F(smallest_w) <= clip.w;
    return V::bits((across & upright) & (deep & ahead) & Projecting<V>::is_valid(clip));
}

template <class V>
FRUSTA_KERNEL std::size_t count_visible(const Projection& projection, Reach reach, const Arrays& in,
                                        std::size_t count) {
    AnyArraysReader<V> reader(in);
    Projecting<V> projecting(projection, projection.shape);
    std::size_t kept = 0;
    for_each_batch<V>(count, [&](auto batch) {
        kept += V::count_bits(batch.live(visible_lanes<V>(reader.clip(batch, projecting), reach)));
    });
    return kept;
}

template <class V>
FRUSTA_KERNEL std::size_t keep_visible(const Projection& projection, Reach reach, const Arrays& in,
                                       const Numbering& numbering, std::size_t count,
                                       const VisibleArrays& arrays) {
    AnyArraysReader<V> reader(in);
    VisibleArrays out = arrays;
    const auto* const list = reinterpret_cast<const float*>(numbering.list);
    const std::uint32_t first_number = numbering.first;
    Projecting<V> projecting(projection, projection.shape);
    Compactor<V> compactor(out.room);

    const auto start = [&](auto batch) {
        reader.prefetch_after(batch.first);
        if (list != nullptr) {
            prefetch<V>(list + batch.first, vertices_ahead * sizeof(float));
        }
        return reader.clip(batch, projecting);
    };
    for_each_batch_staggered<V>(count, 0, start, [&](auto batch, const Quad<Floats<V>>& clip) {
        Quad<Floats<V>> screen = projecting.to_screen(clip);
        compactor.add(batch.live(visible_lanes<V>(clip, reach)), [&](auto append) {
            auto put = [&](float* array, Floats<V> values) {
                if (array != nullptr) {
                    append(array, values);
                }
            };
            put(out.x, screen.x);
            put(out.y, screen.y);
            put(out.depth, screen.z);
            put(out.inv_w, screen.w);
            put(reinterpret_cast<float*>(out.index),
                list != nullptr ? batch.load(list) : numbers_of<V>(batch, first_number));
        });
    });
    return compactor.kept();
}

} // namespace frusta::kernels::simd
