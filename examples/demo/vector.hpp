// The renderer's own vector type. frusta reads arrays of it where they lie.
#pragma once

#include <frusta/positions.hpp>

#include <cmath>
#include <vector>

namespace demo {

struct Vector {
    float x = 0;
    float y = 0;
    float z = 0;
};

constexpr Vector operator+(Vector a, Vector b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vector operator-(Vector a, Vector b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vector operator*(Vector a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr float dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vector mix(Vector from, Vector to, float share) {
    return from + (to - from) * share;
}

/// Zero stays zero.
inline Vector normalized(Vector a) {
    const float length = std::sqrt(dot(a, a));
    return length > 0 ? a * (1 / length) : Vector{};
}

inline frusta::Positions as_positions(const std::vector<Vector>& vectors) {
    return frusta::Positions::packed(reinterpret_cast<const float*>(vectors.data()),
                                     vectors.size());
}

} // namespace demo
