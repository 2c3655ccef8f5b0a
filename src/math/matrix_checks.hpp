#pragma once

#include <frusta/mat4.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail {

inline bool is_finite(const Mat4& matrix) {
    return std::all_of(matrix.data(), matrix.data() + 16,
                       [](double v) { return std::isfinite(v); });
}

/// Finite, with a last row of 0, 0, 0, 1, but for the rounding that an inverse in float leaves.
Error check_affine(const Mat4& matrix) noexcept;

/// For a matrix that has passed `check_affine`, and whose last row will be multiplied by.
Mat4 without_rounding_in_last_row(Mat4 matrix) noexcept;

} // namespace frusta::detail
