// The 4x4 matrix that every camera yields and every batch call takes.
#pragma once

#include <frusta/result.hpp>

#include <cstddef>

namespace frusta {

/// Doubles, for column vectors: `clip = projection * view * model * point`.
class Mat4 {
public:
    /// All zeros.
    constexpr Mat4() noexcept = default;

    /// Leaves every point where it is.
    static constexpr Mat4 identity() noexcept {
        Mat4 matrix;
        matrix(0, 0) = matrix(1, 1) = matrix(2, 2) = matrix(3, 3) = 1;
        return matrix;
    }

    /// From 16 values with the translation at 12, 13 and 14: the memory order of GLM, cglm,
    /// default Eigen, and Direct3D's row-vector matrices. A null pointer gives a matrix of NaNs,
    /// which every call refuses.
    FRUSTA_API static Mat4 from_column_major(const float* values) noexcept;
    FRUSTA_API static Mat4 from_column_major(const double* values) noexcept;

    /// From 16 values with the translation at 3, 7 and 11, as a textbook prints them.
    FRUSTA_API static Mat4 from_row_major(const float* values) noexcept;
    FRUSTA_API static Mat4 from_row_major(const double* values) noexcept;

    /// `row` and `column` are below 4.
    constexpr double operator()(std::size_t row, std::size_t column) const noexcept {
        return values_[4 * column + row];
    }
    constexpr double& operator()(std::size_t row, std::size_t column) noexcept {
        return values_[4 * column + row];
    }

    /// The 16 values, column by column.
    constexpr const double* data() const noexcept { return values_; }

    /// The product, in which `right` acts first.
    FRUSTA_API Mat4 operator*(const Mat4& right) const noexcept;
    /// Exact, with no tolerance.
    FRUSTA_API bool operator==(const Mat4& other) const noexcept;

private:
    double values_[16] = {};
};

/// Turns a matrix for row vectors into one for column vectors, and back.
FRUSTA_API Mat4 transpose(const Mat4& matrix) noexcept;

/// A matrix is singular when its determinant is lost in the rounding of its own terms, so a tiny
/// scale or a distant camera is not.
FRUSTA_API Result<Mat4> inverse(const Mat4& matrix) noexcept;

} // namespace frusta
