// From a caller's matrix to the rows and shape of a Projection. Projector uses this for single
// matrices; the instancing kernels must give the same bits.
#pragma once

#include "math/clip_space.hpp"

#include <frusta/mat4.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail {

inline double in_standard_clip(const Mat4& matrix, const ClipConversion& conversion,
                               std::size_t row, std::size_t column) {
    const double value = matrix(row, column);
    if (row == 2 && conversion.halve_depth) {
        return (value + matrix(3, column)) * 0.5;
    }
    return row == 1 ? value * conversion.y_sign : value;
}

inline Mat4 in_standard_clip(const Mat4& matrix, const ClipConversion& conversion) {
    Mat4 result;
    for (std::size_t i = 0; i < 16; ++i) {
        result(i % 4, i / 4) = in_standard_clip(matrix, conversion, i % 4, i / 4);
    }
    return result;
}

/// Returns whether every element is finite as a float.
inline bool set_matrix(const Mat4& matrix, const ClipConversion& conversion, Projection& out) {
    const auto m = [&](std::size_t row, std::size_t column) {
        return in_standard_clip(matrix, conversion, row, column);
    };
    float nan_if_not_finite[4] = {};
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            // Adding zero turns -0 into +0, so that the kernels may leave out products with zero.
            const float value = static_cast<float>(m(row, column)) + 0.0f;
            out.rows[row][column] = value;
            nan_if_not_finite[column] += value * 0;
        }
    }

    constexpr double least_divisor = 0x1p-1022; // An affine matrix would divide 0 by 0.
    const double zw = m(2, 0) * m(3, 0) + m(2, 1) * m(3, 1) + m(2, 2) * m(3, 2);
    const double ww = m(3, 0) * m(3, 0) + m(3, 1) * m(3, 1) + m(3, 2) * m(3, 2);
    out.z_per_w = static_cast<float>(zw / std::max(ww, least_divisor)) + 0.0f;

    bool proportional = true;
    for (std::size_t column = 0; column < 3; ++column) {
        const double miss = std::abs(double{out.z_per_w} * m(3, column) - m(2, column));
        proportional &= static_cast<float>(miss - shape_tolerance * std::abs(m(2, column))) <= 0;
    }
    const float* w_row = out.rows[3];
    const bool unit_w = w_row[0] == 0 && w_row[1] == 0 && w_row[2] == 0 && w_row[3] == 1;

    out.shape = Shape::general;
    if (conversion.unit_depth && (unit_w || proportional)) {
        out.shape = unit_w ? Shape::parallel : Shape::perspective;
    }
    return std::ranges::all_of(nan_if_not_finite, [](float zero) { return zero == 0; });
}

} // namespace frusta::detail
