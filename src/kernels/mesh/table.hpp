// Kernels that cull triangles and lines.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A projected vertex, laid out to be fetched with one load.
struct Corner {
    /// In `flags`: the vertex is behind the eye, or flagged and so far out that its pixel is too
    /// coarse to tell which way a triangle faces.
    static constexpr std::uint32_t pixel_unusable = 0x100;
    static constexpr float farthest_usable_pixel = 0x1p15f;

    float x;
    float y;
    std::uint32_t flags;
    float depth;
};

struct Primitives {
    const std::byte* corners; ///< One Corner for each vertex.
    IndexArray indices;
    std::size_t corners_each; ///< 2 or 3.
    /// Which signs of area, in window coordinates, a triangle may have.
    bool keep_positive;
    bool keep_negative;
};

struct KeptPrimitives {
    std::size_t count;
    bool any_pixel_unusable; ///< A triangle with a remote corner is kept whatever its area.
};

struct MeshKernels {
    /// `in` holds x, y and depth.
    void (*store_corners)(const Arrays& in, const std::uint8_t* flags, std::size_t count,
                          std::byte* corners);
    KeptPrimitives (*keep_primitives)(const Primitives& in, std::size_t count, const KeptList& out);
};

} // namespace frusta::detail
