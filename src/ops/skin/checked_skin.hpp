// A Skin whose every joint has been looked at.
#pragma once

#include "exec/matrix_list.hpp"
#include "kernels/skin/table.hpp"

#include <frusta/skin.hpp>

namespace frusta::detail {

struct CheckedSkin {
    const InfluenceBuffer* influences;
    MatrixList palette;
    std::size_t joints_named; ///< No influence names a later one that exists.

    // A weight of 0 does not keep a kernel from reading a joint's matrix, or from multiplying by
    // it. So where one of these is set, an unused influence may need `stand_in` for its joint.
    bool names_missing_joints = false;
    bool has_non_finite_joints = false;
    std::uint16_t stand_in = 0; ///< The first joint that is finite.

    bool suits_kernels = false; ///< They can take the palette where it lies.

    /// In the three rows that count.
    bool is_finite(std::size_t joint) const noexcept;
};

/// The options are resolved ones. The result borrows from `skin`.
Result<CheckedSkin> check_skin(const Options& options, const Skin& skin) noexcept;

} // namespace frusta::detail
