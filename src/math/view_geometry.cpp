#include "math/view_geometry.hpp"

#include "math/polyhedra.hpp"

namespace frusta::detail {

std::optional<Vec3> zero_of_rows(const Mat4& matrix, std::size_t third) noexcept {
    const auto zero_of = [&](std::size_t row) {
        return Plane{gradient_of_row(matrix, row), matrix(row, 3)};
    };
    const Result<Vec3> point = meeting_point(zero_of(0), zero_of(1), zero_of(third));
    return point ? std::optional(*point) : std::nullopt;
}

// The last row has no size of its own, since a small model shrinks it. What counts is how much w
// changes across the view, and along it. Each measure alone can mislead: a thin slice of a wide
// lens barely deepens, and a model that is squashed along the view barely spreads.
bool is_parallel(const Mat4& matrix) noexcept {
    const Vec3 x = gradient_of_row(matrix, 0);
    const Vec3 y = gradient_of_row(matrix, 1);
    const Vec3 w = gradient_of_row(matrix, 3);
    const double of_w = portable_length(w);
    const double across = std::max(portable_length(x), portable_length(y));
    if (of_w == 0 || of_w > 0x1p-10 * across) {
        return of_w == 0;
    }
    const double spread = of_w / across; // The tangent of half the field of view.
    const Vec3 along = cross(x, y);
    const double deepening = std::abs(dot(along, w));
    const double of_depth = std::abs(dot(along, gradient_of_row(matrix, 2)));
    return deepening <= of_depth / 2 && spread * deepening <= 0x1p-20 * of_depth;
}

double parallel_w(const Mat4& matrix) noexcept {
    // Rounding adds up on the way from the origin, so w is taken in the view itself.
    return row_at(matrix, 3, zero_of_rows(matrix, 2).value_or(Vec3{}));
}

} // namespace frusta::detail
