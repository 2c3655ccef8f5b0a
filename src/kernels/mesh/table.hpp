// Kernels that cull triangles and lines.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A projected vertex, laid out to be fetched with one load.
struct Corner {
    /// In `flags`: the vertex is beyond the guard band, or the near or far plane. Its pixel is then
    /// not used, and it has only those plane flags that rounding cannot have caused.
    static constexpr std::uint32_t needs_clipper = 0x100;

    float x;
    float y;
    std::uint32_t flags;
    float depth;
};

/// The six planes, in the order of their flags' bits. A position is inside where its dot product
/// with a plane, plus the plane's last element, is not negative.
struct ViewPlanes {
    static constexpr std::size_t count = 6;
    /// Narrowing a plane, and that sum in floats, make at most five roundings of each term. So the
    /// sum's sign is certain beyond this share of the terms' magnitudes, and this much underflow.
    static constexpr float doubt = 0x1p-21f;
    static constexpr float least_doubt = 0x1p-126f;

    float of_flag[count][4];
};

/// What decides whether a vertex needs the clipper.
struct ClipBounds {
    SideLimits guard_band;
    ViewPlanes planes;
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
    bool any_needs_clipper; ///< Such a triangle is kept whatever its area.
};

struct MeshKernels {
    void (*project_corners)(const Projection& projection, const ClipBounds& bounds,
                            const Arrays& in, std::size_t count, std::byte* corners, float* inv_w);
    KeptPrimitives (*keep_primitives)(const Primitives& in, std::size_t count, const KeptList& out);
};

} // namespace frusta::detail
