// Whether a matrix mirrors, by the rule that skinning has for each vertex.
#pragma once

#include "kernels/skin/table.hpp"
#include "math/vec3_math.hpp"

#include <frusta/mat4.hpp>

namespace frusta::detail {

/// -1 if it mirrors, 0 if it flattens, and otherwise 1.
inline int handedness_of(const Mat4& matrix) {
    const auto axis = [&](std::size_t i) {
        const Result<Vec3> unit = direction_of({matrix(0, i), matrix(1, i), matrix(2, i)});
        return unit ? *unit : Vec3{};
    };
    const Vec3 axes[] = {axis(0), axis(1), axis(2)};
    double terms = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto [x, y, z] = cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        terms += std::abs(axes[i].x * x) + std::abs(axes[i].y * y) + std::abs(axes[i].z * z);
    }
    const double determinant = dot(axes[0], cross(axes[1], axes[2]));
    return std::abs(determinant) <= terms * double{flat_within} ? 0 : (determinant < 0 ? -1 : 1);
}

inline bool is_mirror(const Mat4& model) {
    const auto axis = [&](std::size_t i) { return Vec3{model(0, i), model(1, i), model(2, i)}; };
    // The second test is slow, and tells a mirror from a model that flattens.
    return dot(axis(0), cross(axis(1), axis(2))) < 0 && handedness_of(model) < 0;
}

} // namespace frusta::detail
