// Kernels that measure bounds from the eye: their size on screen, their nearest w, and whether a
// meshlet faces away.
#pragma once

#include "kernels/bounds/table.hpp"

namespace frusta::detail {

struct NormalCones {
    Arrays axes;
    const float* cutoffs;
};

/// Covers the roundings of the cone test, as a share of the distance and of the radius.
constexpr float cone_margin = 0x1p-19f;

/// `in_view` holds a word for each element, and those with 0 are dropped.
struct LodKernels {
    void (*sizes)(const Viewpoint& view, const BoundsSource& in, std::size_t count, float* out);
    /// The least value over each bound of a matrix's row: four floats, then the length of the first
    /// three.
    void (*least_of_row)(const float* row, const BoundsSource& in, std::size_t count, float* out);
    std::size_t (*keep_at_least)(float least, const float* sizes, const std::uint32_t* in_view,
                                 std::size_t count, const KeptList& out);
    std::size_t (*keep_facing)(const Viewpoint& view, const BoundsSource& spheres,
                               const NormalCones& cones, const std::uint32_t* in_view,
                               std::size_t count, const KeptList& out);
};

} // namespace frusta::detail
