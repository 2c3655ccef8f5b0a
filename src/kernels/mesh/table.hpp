// Kernels that project a mesh's vertices, and cull its triangles and lines. They take every
// primitive that needs no cut, and leave the others to the clipper.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A projected vertex, laid out to be fetched with one load.
struct Corner {
    /// The vertex is beyond the guard band, or the near or far plane. Its pixel is then not used,
    /// and it has only those plane flags that rounding cannot have caused.
    static constexpr std::uint8_t needs_clipper = flag::behind;
    static constexpr std::uint8_t plane_flags = 0x3F;
    /// Where depth is clamped, these say only to which end, and do not make it need the clipper.
    static constexpr std::uint8_t depth_flags = flag::too_near | flag::too_far;

    float x;
    float y;
    /// In the low byte: those two, or `flag::invalid`. `too_near` stands for clip z below 0 and
    /// `too_far` for z above w, whichever way depth runs.
    std::uint32_t flags;
    float inv_w;
};

/// What a Corner's flags are tested against.
struct ClipBounds {
    /// Narrowing a row of the matrix, and its dot product in floats, make at most six roundings of
    /// each term. So the sum is right within this share of their magnitudes, and some underflow.
    static constexpr float doubt = 0x1p-21f;
    static constexpr float least_doubt = 0x1p-126f;

    SideLimits guard_band;
    /// Times (|x|, |y|, |z|, 1): how far rounding can move a position across a side of the view.
    float side_doubt[4];
    /// Rows that give z and w - z. Under a deep lens, the second is lost in a difference of floats.
    float depth_planes[2][4];
    bool depth_clamp = false;
};

enum class CornerLayout : std::uint8_t {
    /// Each vertex once, as a Corner and a depth, for primitives to look up.
    table,
    /// An array for each field, which has the first corner of every primitive, then the second...
    columns,
};

/// In columns, each corner has a multiple of this many elements.
constexpr std::size_t column_unit = 16;

/// Where projected vertices go.
struct CornerMemory {
    CornerLayout layout;
    float* depth = nullptr;     ///< Null skips it.
    std::byte* table = nullptr; ///< Only for that layout, as the rest are only for columns.
    float* x = nullptr;
    float* y = nullptr;
    float* inv_w = nullptr;
    std::uint32_t* flags = nullptr;
    std::size_t rows = 0; ///< For each corner. Kernels use the spare ones as they like.
};

/// The float vertices of some primitives.
struct ScatteredCorners {
    /// With `places`, vertices that lie `stride` apart: arrays, or x, y and z side by side.
    /// Without, arrays that are laid out as columns are, with the spare rows filled.
    Arrays vertices;
    std::size_t stride;
    const std::uint32_t* places; ///< The corners of each primitive in turn.
    std::size_t corners_each;
    std::size_t count;
};

struct Primitives {
    CornerMemory corners;
    const std::uint32_t* places; ///< For a table: where in it each primitive's corners are.
    std::size_t corners_each;    ///< 2 or 3.
    std::size_t count;
    /// `Corner::depth_flags` if depth is clamped. They then hide no primitive, but one whose
    /// corners differ in them is for the clipper to split.
    std::uint8_t clamp_flags = 0;
};

/// Which signs of area, in window coordinates, a triangle may have: one at least.
struct KeptSigns {
    bool positive;
    bool negative;
};

/// Where the fields of kept triangles go. Null skips one.
struct SetupArrays {
    struct OfCorner {
        float* x;
        float* y;
        float* depth;
        float* inv_w;
    };

    OfCorner corners[3];
    float* doubled_area; ///< From its start, whatever `first` is.
    std::size_t first;   ///< The element of the corners' arrays that is written first.
};

/// Triangles that a kernel passed over, because only the clipper can decide them.
struct PassedOver {
    static constexpr std::size_t most = 64;

    std::size_t count;
    std::uint32_t triangles[most];
    std::uint32_t kept_before[most]; ///< How many the kernel had kept when it came to each.
};

/// How far a kernel came.
struct UncutRun {
    std::size_t end; ///< The primitive at which it stopped, or the count of them all.
    std::size_t kept;
};

/// Every index that does not restart is from `lowest` to below `end`, which is 0 if all restart.
struct IndexSpan {
    std::uint64_t lowest;
    std::uint64_t end;
};

struct MeshKernels {
    /// `count` is not 0.
    IndexSpan (*span_of)(const IndexArray& indices, std::size_t count, bool restart);
    void (*fill_table)(const Projection& projection, const ClipBounds& bounds, const Arrays& in,
                       std::size_t count, const CornerMemory& out);
    void (*fill_columns)(const Projection& projection, const ClipBounds& bounds,
                         const ScatteredCorners& in, const CornerMemory& out);
    /// Culls primitives from `first` on, and stops at one that only the clipper can decide. `list`
    /// numbers them from the start of `in`.
    UncutRun (*keep_uncut)(const Primitives& in, std::size_t first, KeptSigns signs,
                           const KeptList& list);
    /// The same for triangles, and writes their fields, which have the room of `list`. It also
    /// stops at the first kept triangle for which there is none.
    UncutRun (*set_up_uncut)(const Primitives& in, std::size_t first, KeptSigns signs,
                             const KeptList& list, const SetupArrays& out);
    /// As `keep_uncut` for triangles, but adds those to `passed`, which starts empty, and may go
    /// on.
    UncutRun (*keep_passing_over)(const Primitives& in, std::size_t first, KeptSigns signs,
                                  const KeptList& list, PassedOver* passed);
};

} // namespace frusta::detail
