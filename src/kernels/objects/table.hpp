// Kernels that carry local boxes and spheres into the world, each by its own matrix.
//
// A box becomes the world-aligned box around it, by Arvo's method on its centre and half-sizes. A
// sphere becomes an ellipsoid, which gets both a box and a sphere around it. Gershgorin's theorem
// bounds that sphere's radius, exactly if the matrix's columns are at right angles.
//
// Why this is conservative. On each axis of the world, let T be the sum of the magnitudes of the
// terms of a coordinate, at its largest over the bound. The arithmetic here is within 10 roundings
// of T, and narrowing a double and `transform` add 5, so a margin of 16 roundings covers all. A
// last row that leaves w within d of 1 moves a point by less than 2 d T, which joins the margin.
// The volume's sides then take their doubt from T and not from the world box, which may be far
// smaller, since the rounding in `Projector::with_model` grows with T.
#pragma once

#include "kernels/bounds/table.hpp"

namespace frusta::detail {

/// The margin, as a share of T.
constexpr float object_margin = 0x1p-20f;
/// These cover underflow, in a sum and in a sum of squares.
constexpr float least_object_margin = 0x1p-100f;
constexpr float least_object_square = 0x1p-120f;
/// An object whose w may differ from 1 by more could be anywhere.
constexpr float largest_w_error = 0.25f;

struct ObjectSource {
    BoundsSource local;
    Matrices models;
};

struct ObjectKernels {
    /// As `BoundsKernels::keep_bounds` and `mark_views`.
    std::size_t (*keep_objects)(const SideList& volume, const ObjectSource& in, std::size_t count,
                                const KeptList& out);
    void (*mark_objects)(const ViewList& views, const ObjectSource& in, std::size_t count,
                         std::uint32_t* masks);
    void (*world_boxes)(const ObjectSource& in, std::size_t count, const OutputArrays& low,
                        const OutputArrays& high);
    /// The radii go to `out.w`, if that is wanted. A sphere that is only measured needs no margin.
    void (*world_spheres)(const ObjectSource& in, std::size_t count, bool with_margin,
                          const OutputArrays& out);
    /// The least value over each object of a matrix's row of four floats.
    void (*least_of_row)(const float* row, const ObjectSource& in, std::size_t count, float* out);
};

} // namespace frusta::detail
