// Kernels that test boxes, spheres and points against convex volumes.
#pragma once

#include "kernels/common/arrays.hpp"

#include <frusta/detail/side_list.hpp>

namespace frusta::detail {

/// A row is the floats of one bound side by side: min and max, or centre and radius.
enum class BoundsForm : std::uint8_t { box_arrays, box_rows, sphere_arrays, sphere_rows };

/// `form` says which of the other two members is set.
struct BoundsSource {
    BoundsForm form;
    BoundsArrays arrays;
    Interleaved rows;
};

/// At most 32, so that each has a bit of a mask.
struct ViewList {
    const SideList* views;
    std::size_t count;
};

/// A point in a box that `classify` finds outside is outside too, and one in a box that it finds
/// inside is kept, since each step of the arithmetic is monotonic.
struct BoundsKernels {
    /// These write the values of `Containment`.
    void (*classify)(const SideList& volume, const BoundsArrays& in, std::size_t count,
                     std::uint8_t* out);
    void (*classify_points)(const SideList& volume, const Arrays& in, std::size_t count,
                            std::uint8_t* out);
    /// These return how many are not outside.
    std::size_t (*keep_bounds)(const SideList& volume, const BoundsSource& in, std::size_t count,
                               const KeptList& out);
    std::size_t (*keep_points)(const SideList& volume, const Arrays& in, std::size_t count,
                               const KeptList& out);
    /// Bit v of a mask says that the bound is not outside view v.
    void (*mark_views)(const ViewList& views, const BoundsSource& in, std::size_t count,
                       std::uint32_t* masks);
};

} // namespace frusta::detail
