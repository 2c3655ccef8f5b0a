#pragma once

#include <frusta/mat4.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail {

inline bool is_finite(const Mat4& matrix) {
    return std::all_of(matrix.data(), matrix.data() + 16,
                       [](double v) { return std::isfinite(v); });
}

/// Finite, with a last row of 0, 0, 0, 1. The 1 may be off by rounding, as an inverse leaves it.
inline Error check_affine(const Mat4& matrix) {
    if (!is_finite(matrix)) {
        return Error::non_finite_matrix;
    }
    const bool affine = matrix(3, 0) == 0 && matrix(3, 1) == 0 && matrix(3, 2) == 0 &&
                        std::abs(matrix(3, 3) - 1) <= 0x1p-18;
    return affine ? Error::none : Error::matrix_not_affine;
}

} // namespace frusta::detail
