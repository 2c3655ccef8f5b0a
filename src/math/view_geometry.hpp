// What a matrix says of its camera, whatever the scale of the positions that it takes.
#pragma once

#include "math/vec3_math.hpp"

#include <frusta/mat4.hpp>

#include <optional>

namespace frusta::detail {

/// How a row's value changes with x, y and z.
inline Vec3 gradient_of_row(const Mat4& matrix, std::size_t row) {
    return {matrix(row, 0), matrix(row, 1), matrix(row, 2)};
}

inline double row_at(const Mat4& matrix, std::size_t row, const Vec3& point) {
    return dot(gradient_of_row(matrix, row), point) + matrix(row, 3);
}

/// The point at which the rows x, y and `third` are all zero, if there is just one. With the w row,
/// that is the eye.
std::optional<Vec3> zero_of_rows(const Mat4& matrix, std::size_t third) noexcept;

/// Whether the lens has no eye: its w is constant, but for rounding in the last row of a view.
bool is_parallel(const Mat4& matrix) noexcept;

/// That constant.
double parallel_w(const Mat4& matrix) noexcept;

} // namespace frusta::detail
