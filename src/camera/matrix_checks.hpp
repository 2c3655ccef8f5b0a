#pragma once

#include <frusta/mat4.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail {

inline bool is_finite(const Mat4& matrix) {
    return std::all_of(matrix.data(), matrix.data() + 16,
                       [](double v) { return std::isfinite(v); });
}

inline bool is_affine(const Mat4& matrix) {
    return matrix(3, 0) == 0 && matrix(3, 1) == 0 && matrix(3, 2) == 0 && matrix(3, 3) == 1;
}

} // namespace frusta::detail
