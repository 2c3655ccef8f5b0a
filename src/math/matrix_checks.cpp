#include "math/matrix_checks.hpp"

#include "base/checks.hpp"

namespace frusta::detail {
namespace {

/// Among the first three rows.
double largest_in_column(const Mat4& m, std::size_t column) {
    return std::max({std::abs(m(0, column)), std::abs(m(1, column)), std::abs(m(2, column))});
}

} // namespace

Error check_affine(const Mat4& matrix) noexcept {
    FRUSTA_CHECK(unless(is_finite(matrix), Error::non_finite_matrix));
    if (matrix(3, 0) == 0 && matrix(3, 1) == 0 && matrix(3, 2) == 0 && matrix(3, 3) == 1) {
        return Error::none;
    }
    constexpr double rounding = 0x1p-18;
    // A matrix with no translation may be a transposed one, so its last row gets less doubt.
    constexpr double rounding_if_unmoved = 0x1p-22;
    const double moved = largest_in_column(matrix, 3);

    double doubt_of_the_one = rounding;
    for (std::size_t column = 0; column < 3; ++column) {
        const double scale = largest_in_column(matrix, column);
        const double zero = std::abs(matrix(3, column));
        const double doubt = moved == 0 ? rounding_if_unmoved : rounding * std::max(scale, 1.0);
        FRUSTA_CHECK(unless(zero <= doubt, Error::matrix_not_affine));
        // An inverse makes up for each zero's error, at the point that it takes to the origin.
        doubt_of_the_one += scale != 0 ? 4 * zero * moved / scale : 0;
    }
    return unless(std::abs(matrix(3, 3) - 1) <= std::min(doubt_of_the_one, 0x1p-4),
                  Error::matrix_not_affine);
}

Mat4 without_rounding_in_last_row(Mat4 matrix) noexcept {
    if (matrix(3, 0) != 0 || matrix(3, 1) != 0 || matrix(3, 2) != 0) {
        matrix(3, 0) = matrix(3, 1) = matrix(3, 2) = 0;
        matrix(3, 3) = 1;
    }
    return matrix;
}

} // namespace frusta::detail
