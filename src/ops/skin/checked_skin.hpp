// A Skin whose every joint has been looked at.
#pragma once

#include "kernels/common/reference_memory.hpp"
#include "kernels/skin/table.hpp"

#include <frusta/skin.hpp>

namespace frusta::detail {

struct CheckedSkin {
    InfluenceBuffer influences;
    Matrices palette;
    std::size_t joint_count;
    std::size_t joints_named; ///< No influence names a later one that exists.

    // A weight of 0 does not keep a kernel from reading a joint's matrix, or from multiplying by
    // it. So where one of these is set, an unused influence may need `stand_in` for its joint.
    bool names_missing_joints = false;
    bool has_non_finite_joints = false;
    std::uint16_t stand_in = 0; ///< The first joint that is finite.

    float element(std::size_t joint, std::size_t row, std::size_t column) const {
        const std::size_t place =
            palette.row_major ? 4 * row + column : palette.rows * column + row;
        return reference::read<float>(palette.first + joint * palette.stride, place);
    }
    /// In the three rows that count.
    bool is_finite(std::size_t joint) const noexcept;
};

/// The options are resolved ones.
Result<CheckedSkin> check_skin(const Options& options, const Skin& skin) noexcept;

} // namespace frusta::detail
