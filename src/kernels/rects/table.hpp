// The kernels that find where boxes and objects land on the screen.
//
// Why the rectangles are conservative. Rounding blurs each clip coordinate of a point by a small
// fraction of the sum of its terms' magnitudes. That bound is the coordinate's *doubt*. It is wide
// enough to hold the exact value and the one that `project` computes, seen from the one computed
// here. Being a sum of magnitudes, it is a convex function of the point, and so:
//
// 1. A point is certainly left of the line x = t w if `x + doubt - t w < 0`. That expression is
//    convex, so if it holds at the vertices of a polytope, it holds throughout. The rectangle's
//    right edge is the least such t. The other edges, the depth, w and the flags follow likewise.
// 2. The points that are certainly too near form a convex set. Any other point of the box lies in a
//    half-space that misses this set, and the box cut by that half-space has its vertices on the
//    box's edges. So it is enough to take the corners that may be beyond the near plane, and on
//    each edge from one of them to a corner that is not, a point that is certainly too near.
//
// Each of those points has a doubt of its own, so the far end of a long box does not blur its near
// end. Most boxes are not long, and take a shortcut. A box is *small* if it lies well on one side
// of the eye's plane, the near plane does not cut what may be seen of it, and its corners' doubts
// differ little. The largest doubt then serves all eight, and is added once, after the divide.
//
// An object is a box under the product of two matrices, whose doubts come from the product of their
// magnitudes. A sphere starts from the box around it. If it is well ahead of the eye, that is then
// narrowed to the sphere's own tangents, with the largest doubts in the box.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// A projection, with room for every rounding.
struct RectProjection {
    /// A box whose doubts sum to this or more could have a corner that is `flag::invalid`.
    static constexpr float largest_doubt = 0x1p105f;

    float rows[4][4];
    /// Times the magnitudes of a point's coordinates, these give the doubts of x, y, z and w. Those
    /// of x and y include that of w, which covers `t w` for any t in the viewport.
    float doubts[4][4];
    /// What covers the rounding of the viewport's mapping, before that mapping.
    float padding[3];
    float scale[3];
    float offset[3];
    bool reversed_depth;
};

/// In a small box, the corners' doubts differ by at most this share of the least magnitude of w.
constexpr float small_box_excess = 0x1p-18f;
/// The box around a sphere grows by this share of its coordinates, to cover their rounding.
constexpr float sphere_box_margin = 0x1p-22f;
/// Tangents are found for spheres whose radius in w is less than this share of the centre's w.
constexpr float widest_tangent_sphere = 0.96f;
/// Within that limit, these cover the rounding and the underflow in finding a tangent.
constexpr float tangent_growth = 1 + 0x1p-14f;
constexpr float least_tangent_square = 0x1p-120f;

/// Null skips one of the last three.
struct RectArrays {
    float* min_x;
    float* min_y;
    float* max_x;
    float* max_y;
    float* nearest_depth;
    std::uint8_t* flags;
    float* nearest_w;
};

struct RectKernels {
    void (*project_boxes)(const RectProjection& projection, const BoundsArrays& in,
                          std::size_t count, const RectArrays& out);
    void (*project_objects)(const RectProjection& projection, const BoundsArrays& local,
                            const Matrices& models, std::size_t count, const RectArrays& out);
};

} // namespace frusta::detail
