#include <frusta/model.hpp>

#include "base/checks.hpp"
#include "math/vec3_math.hpp"

namespace frusta {

using namespace detail;

Mat4 translation(const Vec3& offset) noexcept {
    Mat4 matrix = Mat4::identity();
    matrix(0, 3) = offset.x;
    matrix(1, 3) = offset.y;
    matrix(2, 3) = offset.z;
    return matrix;
}

Mat4 scaling(const Vec3& factors) noexcept {
    Mat4 matrix = Mat4::identity();
    matrix(0, 0) = factors.x;
    matrix(1, 1) = factors.y;
    matrix(2, 2) = factors.z;
    return matrix;
}

Result<Mat4> rotation(const Vec3& axis, double angle) noexcept {
    const Result<Vec3> unit = direction_of(axis);
    FRUSTA_CHECK(unit);
    const Vec3 v = std::sin(angle / 2) * *unit;
    return rotation({v.x, v.y, v.z, std::cos(angle / 2)});
}

Result<Mat4> rotation(const Quaternion& quaternion) noexcept {
    const Vec3 v = {quaternion.x, quaternion.y, quaternion.z};
    if (!is_finite(v) || !std::isfinite(quaternion.w)) {
        return Error::non_finite_value;
    }
    // Scaled so that the squares neither overflow nor vanish.
    const double largest = std::max(largest_magnitude(v), std::abs(quaternion.w));
    if (largest == 0) {
        return Error::zero_direction;
    }
    const auto [x, y, z] = v / largest;
    const double w = quaternion.w / largest;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    // clang-format off
    const double rows[] = {
        1 - s * (y * y + z * z), s * (x * y - w * z),     s * (x * z + w * y),     0,
        s * (x * y + w * z),     1 - s * (x * x + z * z), s * (y * z - w * x),     0,
        s * (x * z - w * y),     s * (y * z + w * x),     1 - s * (x * x + y * y), 0,
        0,                       0,                       0,                       1};
    // clang-format on
    return Mat4::from_row_major(rows);
}

} // namespace frusta
