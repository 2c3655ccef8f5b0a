#include <frusta/mat4.hpp>

#include "math/matrix_checks.hpp"

#include <limits>

namespace frusta {
namespace {

template <class T>
Mat4 read_columns(const T* values) {
    constexpr T nan = std::numeric_limits<T>::quiet_NaN();
    static constexpr T nans[16] = {nan, nan, nan, nan, nan, nan, nan, nan,
                                   nan, nan, nan, nan, nan, nan, nan, nan};
    const T* const from = values != nullptr ? values : nans;
    Mat4 matrix;
    for (std::size_t i = 0; i < 16; ++i) {
        matrix(i % 4, i / 4) = static_cast<double>(from[i]);
    }
    return matrix;
}

/// A sum of signed products, and the sum of their magnitudes, which bounds its rounding error.
struct Expansion {
    double value = 0;
    double magnitude = 0;
};

Expansion cofactor(const Mat4& matrix, std::size_t row, std::size_t column) {
    const auto minor_at = [&](std::size_t r, std::size_t c) {
        return matrix(r < row ? r : r + 1, c % 3 < column ? c % 3 : c % 3 + 1);
    };
    Expansion sum;
    for (std::size_t c = 0; c < 3; ++c) {
        const double falling = minor_at(1, c + 1) * minor_at(2, c + 2);
        const double rising = minor_at(1, c + 2) * minor_at(2, c + 1);
        sum.value += minor_at(0, c) * (falling - rising);
        sum.magnitude += std::abs(minor_at(0, c)) * (std::abs(falling) + std::abs(rising));
    }
    return {(row + column) % 2 == 0 ? sum.value : -sum.value, sum.magnitude};
}

} // namespace

Mat4 Mat4::from_column_major(const float* values) noexcept {
    return read_columns(values);
}

Mat4 Mat4::from_column_major(const double* values) noexcept {
    return read_columns(values);
}

Mat4 Mat4::from_row_major(const float* values) noexcept {
    return transpose(read_columns(values));
}

Mat4 Mat4::from_row_major(const double* values) noexcept {
    return transpose(read_columns(values));
}

// The instancing kernels repeat this order of operations, to get the bits of with_model.
Mat4 Mat4::operator*(const Mat4& right) const noexcept {
    const Mat4& left = *this;
    Mat4 product;
    for (std::size_t c = 0; c < 4; ++c) {
        for (std::size_t r = 0; r < 4; ++r) {
            product(r, c) = left(r, 0) * right(0, c) + left(r, 1) * right(1, c) +
                            left(r, 2) * right(2, c) + left(r, 3) * right(3, c);
        }
    }
    return product;
}

bool Mat4::operator==(const Mat4& other) const noexcept {
    return std::equal(data(), data() + 16, other.data());
}

Mat4 transpose(const Mat4& matrix) noexcept {
    Mat4 transposed;
    for (std::size_t i = 0; i < 16; ++i) {
        transposed(i % 4, i / 4) = matrix(i / 4, i % 4);
    }
    return transposed;
}

// Cofactors rather than elimination: they keep the exact zeros of an affine or infinite matrix.
Result<Mat4> inverse(const Mat4& matrix) noexcept {
    if (!detail::is_finite(matrix)) {
        return Error::non_finite_matrix;
    }
    Expansion determinant;
    for (std::size_t c = 0; c < 4; ++c) {
        const Expansion term = cofactor(matrix, 3, c);
        determinant.value += matrix(3, c) * term.value;
        determinant.magnitude += std::abs(matrix(3, c)) * term.magnitude;
    }
    if (!(std::abs(determinant.value) > 0x1p-48 * determinant.magnitude)) {
        return Error::singular_matrix;
    }
    Mat4 inverted;
    for (std::size_t i = 0; i < 16; ++i) {
        inverted(i % 4, i / 4) = cofactor(matrix, i / 4, i % 4).value / determinant.value;
    }
    if (!detail::is_finite(inverted)) {
        return Error::singular_matrix;
    }
    return inverted;
}

} // namespace frusta
