#pragma once

#include <frusta/mat4.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace frusta::detail {

/// With no branch, so that it is vectorised: adding 1 to the largest exponent carries into the
/// sign.
inline bool is_finite(const Mat4& matrix) {
    constexpr std::uint64_t one = std::uint64_t{1} << 52;
    std::uint64_t carries = 0;
    for (std::size_t i = 0; i < 16; ++i) {
        carries |= (std::bit_cast<std::uint64_t>(matrix.data()[i]) & 0x7FF * one) + one;
    }
    return carries >> 63 == 0;
}

/// Finite, with a last row of 0, 0, 0, 1, but for the rounding that an inverse in float leaves.
Error check_affine(const Mat4& matrix) noexcept;

/// For a matrix that has passed `check_affine`, and whose last row will be multiplied by.
Mat4 without_rounding_in_last_row(Mat4 matrix) noexcept;

} // namespace frusta::detail
