// What the camera tests share. It reads matrices by the letter of the manual, with none of the
// library's own code for conventions.
#pragma once

#include <frusta/cameras.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace frusta::camera_tests {

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double non_finite[] = {not_a_number, infinity, -infinity};
inline constexpr double not_finite_and_positive[] = {0, -1, not_a_number, infinity, -infinity};

inline constexpr Conventions direct3d = Conventions::direct3d();
inline constexpr Conventions opengl = Conventions::opengl();

/// Calls `test` with each of the 32 combinations.
template <class Test>
void for_all_conventions(const Test& test) {
    for (unsigned bits = 0; bits < 32; ++bits) {
        INFO("conventions, one bit for each member: ", bits);
        test(Conventions{.handedness = static_cast<Handedness>(bits & 1U),
                         .depth_range = static_cast<DepthRange>(bits >> 1U & 1U),
                         .reversed_depth = (bits >> 2U & 1U) != 0,
                         .clip_y = static_cast<YDirection>(bits >> 3U & 1U),
                         .window_y = static_cast<YDirection>(bits >> 4U & 1U)});
    }
}

/// The same numbers with every standard library, which its distributions do not promise.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    double within(double reach) { return between(-reach, reach); }
    Vec3 point(double reach) { return {within(reach), within(reach), within(reach)}; }

private:
    std::mt19937_64 engine_;
};

inline double row_times(const Mat4& m, std::size_t row, const Vec3& p) {
    return m(row, 0) * p.x + m(row, 1) * p.y + m(row, 2) * p.z + m(row, 3);
}

inline Vec3 moved(const Mat4& m, const Vec3& p) {
    return {row_times(m, 0, p), row_times(m, 1, p), row_times(m, 2, p)};
}

/// The point of view space that is this far to the right, up and ahead.
inline Vec3 ahead(const Vec3& p, const Conventions& conventions) {
    return {p.x, p.y, conventions.handedness == Handedness::left ? p.z : -p.z};
}

/// Where a point is seen: -1..1 rightward, -1..1 upward, and 0..1 from near to far.
inline Vec3 seen(const Mat4& matrix, const Vec3& p, const Conventions& conventions) {
    const Vec3 clip = moved(matrix, p);
    const double w = row_times(matrix, 3, p);
    const bool from_zero = conventions.depth_range == DepthRange::zero_to_one;
    const double depth = from_zero ? clip.z / w : (clip.z / w + 1) / 2;
    return {clip.x / w, conventions.clip_y == YDirection::up ? clip.y / w : -clip.y / w,
            conventions.reversed_depth ? 1 - depth : depth};
}

/// Relative to the expected value if that is above 1. NaN is infinitely far from everything.
inline double gap(double actual, double expected) {
    const double difference = std::abs(actual - expected) / std::max(1.0, std::abs(expected));
    return std::fmin(difference, infinity);
}

inline double gap(const Vec3& actual, const Vec3& expected) {
    return std::max(
        {gap(actual.x, expected.x), gap(actual.y, expected.y), gap(actual.z, expected.z)});
}

inline double gap(const Mat4& actual, const Mat4& expected) {
    double worst = 0;
    for (std::size_t i = 0; i < 16; ++i) {
        worst = std::max(worst, gap(actual.data()[i], expected.data()[i]));
    }
    return worst;
}

inline constexpr double tight = 1e-12;

} // namespace frusta::camera_tests
