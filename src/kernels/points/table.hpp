// Kernels that put projected points into an image, read it out, and select points.
//
// A pixel is one 64-bit word: the key of a point's nearness in the high half, and its index in the
// low half. Keys are ordered from near to far, so the least word is the point that wins. An empty
// pixel is all ones.
#pragma once

#include "kernels/load/table.hpp"
#include "kernels/visible/table.hpp"

namespace frusta::detail {

constexpr std::uint64_t empty_pixel = ~std::uint64_t{0};

/// The viewport along x or y.
struct ImageAxis {
    float low_edge;
    float high_edge;
    float first_pixel;
    float last_pixel;
};

/// How points become pixels.
struct ImageMapping {
    ImageAxis x;
    ImageAxis y;
    float shift; ///< Added to x and y, so that rounding down gives the pixel.
    std::uint32_t row_pitch;
    std::uint32_t key_flip; ///< All ones where the greater nearness is nearer, and otherwise 0.
    std::uint32_t first_index;
    /// The band of rows that may be written.
    float first_row;
    float last_row;
};

/// Visible points, so all finite but perhaps `inv_w`. Of `inv_w` and `depth`, only one that was
/// asked for has a meaning.
struct ProjectedPoints {
    const float* x;
    const float* y;
    const float* nearness;
    const float* inv_w;
    const float* depth;
    const std::uint32_t* index;
};

/// Each point's pixel, and the halves of its word.
struct FragmentArrays {
    std::uint32_t* offset;
    std::uint32_t* key;
    std::uint32_t* index;
};

/// A square's side is `per_inv_w * |inv_w|` pixels, within the limits.
struct SquareSizing {
    static constexpr float largest_factor = 0x1p60f; ///< So that their product is finite.

    float per_inv_w[2]; ///< For x and for y.
    float least;        ///< At least 1.
    float most;
};

/// The first and last pixels that each square covers, along x and then y. One that covers none has
/// a last of -1, or before its first.
struct SquareArrays {
    std::int32_t* first[2];
    std::int32_t* last[2];
    std::uint32_t* key;
};

/// A pixel's depth is `offset + slope * nearness`, within the limits.
struct DepthReading {
    float offset;
    float slope;
    float least;
    float greatest;
    std::uint32_t key_flip;
};

/// Either array may be null.
struct PixelRow {
    float* depth;
    std::uint32_t* index;
    float empty_depth;
    DepthReading reading;
};

/// The rows x, y and w of a matrix whose x / w and y / w are in pixels.
struct PixelMatrix {
    float rows[3][4];
};

/// The footprint of a box that comes too near the eye to have one.
constexpr float boundless_footprint = 0x1p100f;
/// A box is too near if its least w is below this share of its centre's.
constexpr float least_share_of_w = 0.125f;

struct FloatRect {
    float left, right, top, bottom;
};

/// Planes as a normal and an offset, with the inside positive.
struct PlaneList {
    const double (*planes)[4];
    std::size_t count;
};

/// `numbers` may be null, which only counts. All `room` elements may be written.
struct SelectedList {
    std::uint32_t* numbers;
    std::size_t room;
};

struct PointKernels {
    /// A point beyond the band gets a pixel within it, and the empty word.
    void (*locate)(const ImageMapping& mapping, const ProjectedPoints& in, std::size_t count,
                   const FragmentArrays& out);
    void (*cover)(const ImageMapping& mapping, const SquareSizing& sizing,
                  const ProjectedPoints& in, std::size_t count, const SquareArrays& out);
    void (*read_row)(const std::uint64_t* pixels, std::size_t count, const PixelRow& out);

    /// About how many pixels each box covers, erring on the large side.
    void (*footprints)(const PixelMatrix& matrix, const BoundsArrays& boxes, std::size_t count,
                       float* out);

    // These return how many points they kept.

    std::size_t (*keep_in_rect)(const FloatRect& rect, const float* x, const float* y,
                                const Numbering& numbering, std::size_t count,
                                const SelectedList& out);
    std::size_t (*keep_floats_within)(const PlaneList& volume, const Arrays& in,
                                      const Numbering& numbering, std::size_t count,
                                      const SelectedList& out);
    std::size_t (*keep_doubles_within)(const PlaneList& volume, const DoubleArrays& in,
                                       const Numbering& numbering, std::size_t count,
                                       const SelectedList& out);
};

} // namespace frusta::detail
