// Small jobs under one matrix, whose layouts the usual code knows when it is compiled.
#pragma once

#include "peers/vertex_job.hpp"

namespace bench {

enum class SmallWork : std::uint8_t { project, transform, to_clip, normals };

/// Strides count floats. An output stride of 1 means an array for each component, and of 2 only x
/// and y. The rest of an output element is not to be written.
template <SmallWork Work, std::size_t InStride, std::size_t OutStride>
struct SmallJob {
    static constexpr SmallWork work = Work;
    static constexpr std::size_t in_stride = InStride;
    static constexpr std::size_t out_stride = OutStride;
    static constexpr std::size_t components =
        OutStride == 2 ? 2 : (Work == SmallWork::to_clip ? 4 : 3);

    Camera camera;
    const float* in;
    float* out[4];
    std::size_t count;
};

/// Calls `use.template operator()<Job>()` for packed and 32-byte vertices, to each of the strides.
template <SmallWork Work, std::size_t... OutStrides, class Use>
void for_small_pairings(const Use& use) {
    (use.template operator()<SmallJob<Work, 3, OutStrides>>(), ...);
    (use.template operator()<SmallJob<Work, 8, OutStrides>>(), ...);
}

template <class Use>
void for_small_projections(const Use& use) {
    for_small_pairings<SmallWork::project, 1, 2, 3, 8>(use);
}

template <class Use>
void for_small_transforms(const Use& use) {
    for_small_pairings<SmallWork::transform, 3, 8>(use);
    for_small_pairings<SmallWork::to_clip, 4, 8>(use);
    for_small_pairings<SmallWork::normals, 3, 8>(use);
}

} // namespace bench
