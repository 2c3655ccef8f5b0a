// The little vector algebra that cameras need. It is private: users bring their own.
#pragma once

#include <frusta/result.hpp>
#include <frusta/vec3.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::detail {

inline Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vec3 operator*(double factor, const Vec3& v) {
    return {factor * v.x, factor * v.y, factor * v.z};
}

inline Vec3 operator/(const Vec3& v, double divisor) {
    return {v.x / divisor, v.y / divisor, v.z / divisor};
}

inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(const Vec3& v) {
    return std::hypot(v.x, v.y, v.z);
}

/// Not `length`, whose last bit differs between libraries.
inline double portable_length(const Vec3& v) {
    return std::sqrt(dot(v, v));
}

inline double largest_magnitude(const Vec3& v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

inline bool is_finite(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

inline bool is_finite_and_positive(double value) {
    return value > 0 && std::isfinite(value);
}

/// For a vector whose square neither overflows nor vanishes.
inline Vec3 normalized(const Vec3& v) {
    return v / portable_length(v);
}

/// The direction of a user's vector, however long or short.
inline Result<Vec3> direction_of(const Vec3& v) {
    if (!is_finite(v)) {
        return Error::non_finite_value;
    }
    const double largest = largest_magnitude(v);
    if (largest == 0) {
        return Error::zero_direction;
    }
    return normalized(v / largest);
}

/// What is left of `v` without its part along the unit vector `axis`.
inline Vec3 across(const Vec3& v, const Vec3& axis) {
    return v - dot(v, axis) * axis;
}

} // namespace frusta::detail
