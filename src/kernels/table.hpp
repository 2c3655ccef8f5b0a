// What a backend is: plain arguments and function pointers. The only header of the library that
// crosses the ISA boundary, so nothing in it may generate code.
//
// Arguments are checked before they get here, and kernels cannot fail. Each takes any count, needs
// no alignment unless it streams, and reads a vertex before it writes that vertex's results.
#pragma once

#include <frusta/detail/prepared.hpp>
#include <frusta/flags.hpp>
#include <frusta/format.hpp>

#include <cstddef>
#include <cstdint>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "frusta's guarantees do not hold under fast-math: build it with -fno-fast-math"
#endif

namespace frusta::kernels {

/// A smaller w is `flag::behind`: its reciprocal could overflow.
constexpr float smallest_w = 0x1p-126f;
/// Clip magnitudes must sum to less, or the vertex is `flag::invalid`: 1 / w could be denormal.
constexpr float clip_limit = 0x1p126f;

// Inputs

/// Contiguous coordinates. With `w`, they are in clip space already and no matrix applies.
struct Arrays {
    const float* x;
    const float* y;
    const float* z;
    const float* w;
};

/// Float x, y and z, side by side in each vertex.
struct Interleaved {
    const std::byte* first;
    std::size_t stride;
};

struct DoubleArrays {
    const double* x;
    const double* y;
    const double* z;
};

/// Indices of `width` bytes each: 2 or 4. Null where every element is taken in turn.
struct IndexArray {
    const std::byte* first;
    std::size_t width;
};

/// Vertices of three adjacent components, in any format but `float64`.
struct Vertices {
    const std::byte* first;
    std::size_t stride;
    IndexArray indices;
    Format format;
    const Dequantization* dequantization; ///< Not used for `float32`.
    bool more_follow; ///< So the gap after the last of these vertices may be read too.
};

// Outputs

/// Only `w` may be null.
struct OutputArrays {
    float* x;
    float* y;
    float* z;
    float* w;
};

/// `inv_w` and `flags` may be null. To stream, every float array starts on a 64-byte boundary.
struct ScreenArrays {
    float* x;
    float* y;
    float* depth;
    float* inv_w;
    std::uint8_t* flags;
    bool streaming;
};

/// Three or four adjacent floats in each element. Only packed triples stream.
struct Rows {
    std::byte* first;
    std::size_t stride;
    std::size_t components;
    bool streaming;
};

// Visible points

/// A point is kept if `|x| <= reach.x * w`, and likewise for y. The viewport's own sides are at 1.
struct Reach {
    float x;
    float y;
};

/// The number of each input element: `list[i]`, or without a list `first + i`.
struct Numbering {
    const std::uint32_t* list;
    std::uint32_t first;
};

/// Any array may be null. All `room` elements may be written; the kept ones are known to fit.
struct VisibleArrays {
    float* x;
    float* y;
    float* depth;
    float* inv_w;
    std::uint32_t* index;
    std::size_t room;
};

/// Where the numbers of kept elements go, counting from `first`. Null only counts them.
struct KeptList {
    std::uint32_t* numbers;
    std::size_t room;
    std::uint32_t first;
};

// Bounding volumes

/// Boxes from `low` to `high`, or with `radii` spheres around `low`.
struct BoundsArrays {
    Arrays low;
    Arrays high;
    const float* radii;
};

struct RectArrays {
    float* min_x;
    float* min_y;
    float* max_x;
    float* max_y;
    float* nearest_depth;
    std::uint8_t* flags;
};

// Meshes

/// A projected vertex, laid out to be fetched with one load.
struct Corner {
    /// In `flags`: the vertex is behind the eye, or flagged and so far out that its pixel is too
    /// coarse to tell which way a triangle faces.
    static constexpr std::uint32_t remote = 0x100;
    static constexpr float remote_pixel = 0x1p15f;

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
    bool any_remote; ///< A triangle with a remote corner is kept whatever its area.
};

// Instances

/// What takes a caller's matrix to the rows of a Projection.
struct Adaptation {
    double y_sign;
    bool halve_depth; ///< From -1..1 to 0..1.
    bool unit_depth;  ///< The viewport leaves depth as it is, so shapes apply.
};

struct Matrices {
    const std::byte* first;
    std::size_t stride;
    std::size_t rows; ///< 3 or 4.
    bool row_major;
};

/// The floats in the widest register of any backend.
constexpr std::size_t widest = 16;

/// The matrices of a group of instances, one instance after another within each element. A whole
/// register can be loaded from any instance on.
struct Composed {
    static constexpr std::size_t most = 64;

    alignas(64) float rows[4][4][most + widest];
    float z_per_w[most + widest];
    std::int32_t shapes[most];
};

/// A small mesh, repeated far enough that a whole register can be loaded from any vertex on.
struct RepeatedMesh {
    static constexpr std::size_t most = 256;

    alignas(64) float planes[3][most + widest];
    std::int32_t repetition[most + widest]; ///< `i / vertices`
    std::size_t vertices;
};

/// The vertices of one instance after another, from instance `first` of the group on.
struct Instances {
    const RepeatedMesh* mesh;
    const Composed* matrices;
    std::size_t first;
};

/// The z row may differ by this much, relatively, from `z_per_w` times the w row. That is one
/// rounding, which the bound on the error has room for.
constexpr double shape_tolerance = 0x1p-24;

// Integers

struct Grid {
    float last_column;
    float last_row;
    std::uint32_t row_pitch;
};

struct PixelArrays {
    std::uint32_t* column;
    std::uint32_t* row;
    std::uint32_t* offset;
};

struct Snapping {
    float steps_per_pixel;
    float limit;
};

struct SnappedArrays {
    std::int32_t* x;
    std::int32_t* y;
    std::uint8_t* out_of_range;
};

// Normalising

/// A squared length outside 1 / extreme_square .. extreme_square is brought back by `rescale`.
constexpr float extreme_square = 0x1p80f;
constexpr float rescale = 0x1p90f;

/// One backend with one arithmetic.
struct Table {
    // Loaders and writers
    void (*load)(const Vertices& in, std::size_t count, const OutputArrays& out);
    void (*store_rows)(const Arrays& in, std::size_t count, const Rows& out);
    /// `in - origin`, narrowed.
    void (*narrow_doubles)(const double* origin, const DoubleArrays& in, std::size_t count,
                           const OutputArrays& out);
    /// A column-major matrix times `in`, unfused, narrowed.
    void (*multiply_doubles)(const double* matrix, const DoubleArrays& in, std::size_t count,
                             const OutputArrays& out);
    /// Makes streamed stores visible to other threads.
    void (*finish_streaming)();

    // Checks
    std::uint32_t (*largest_index)(const IndexArray& indices, std::size_t count);
    /// The bits of the greatest magnitude, in which order NaN is above infinity.
    std::uint32_t (*largest_magnitude)(const std::byte* floats, std::size_t count);

    // One to one
    Summary (*project)(const Projection& projection, const Arrays& in, std::size_t count,
                       const ScreenArrays& out);
    Summary (*project_interleaved)(const Projection& projection, const Interleaved& in,
                                   std::size_t count, const ScreenArrays& out);
    /// Packed triples in, and packed triples out at `out.x`.
    Summary (*project_packed)(const Projection& projection, const Interleaved& in,
                              std::size_t count, const ScreenArrays& out);
    void (*to_clip)(const Projection& projection, const Arrays& in, std::size_t count,
                    const OutputArrays& out, bool streaming);
    void (*normalize)(const OutputArrays& vectors, std::size_t count);
    void (*to_pixels)(const Grid& grid, const float* x, const float* y, std::size_t count,
                      const PixelArrays& out);
    /// Returns how many were out of range.
    std::size_t (*snap)(const Snapping& snapping, const float* x, const float* y, std::size_t count,
                        const SnappedArrays& out);

    // Instances
    /// A column-major matrix times each model, as `Projector::with_model` would prepare it.
    void (*compose)(const double* matrix, const Adaptation& adaptation, const Matrices& models,
                    std::size_t count, Composed& out);
    /// `count` is in vertices. `projection` gives the viewport, and the shape that they all have.
    Summary (*project_instances)(const Projection& projection, const Instances& in,
                                 std::size_t count, const ScreenArrays& out);
    /// One summary for each of `count` consecutive runs of `length` flags. `length` is not 0.
    void (*summarize)(const std::uint8_t* flags, std::size_t length, std::size_t count,
                      Summary* out);

    // Visibility. Those that return a count return how many they kept.
    std::size_t (*count_visible)(const Projection& projection, Reach reach, const Arrays& in,
                                 std::size_t count);
    std::size_t (*keep_visible)(const Projection& projection, Reach reach, const Arrays& in,
                                const Numbering& numbering, std::size_t count,
                                const VisibleArrays& out);
    /// Writes the values of `Containment`.
    void (*classify)(const Volume& volume, const BoundsArrays& in, std::size_t count,
                     std::uint8_t* out);
    std::size_t (*keep_bounds)(const Volume& volume, const BoundsArrays& in, std::size_t count,
                               const KeptList& out);
    void (*project_boxes)(const Projection& projection, const BoundsArrays& in, std::size_t count,
                          const RectArrays& out);
    /// `in` holds x, y and depth.
    void (*store_corners)(const Arrays& in, const std::uint8_t* flags, std::size_t count,
                          std::byte* corners);
    KeptPrimitives (*keep_primitives)(const Primitives& in, std::size_t count, const KeptList& out);
};

/// A backend's tables. `fused` is null without FMA.
struct Tables {
    const Table* fused;
    const Table* unfused;
};

// Only those of the target's family are built.
extern const Tables scalar_tables;
extern const Tables sse2_tables;
extern const Tables avx2_tables;
extern const Tables avx512_tables;
extern const Tables neon_tables;

} // namespace frusta::kernels
