// Constants that public objects work out once and hand to the kernels. Not part of the API.
//
// Plain data only: the kernels of every instruction set include this.
#pragma once

#include <cstdint>

namespace frusta::detail {

struct ProjectKernels;

/// Structure in a matrix that saves multiplications. It depends on the matrix and the viewport
/// alone, never on the CPU, and the reference kernels follow it too.
enum class Shape : std::uint8_t {
    general,
    /// Without their constants, the z row is `z_per_w` times the w row. Depth maps to 0..1.
    perspective,
    /// The w row is (0, 0, 0, 1). Depth maps to 0..1.
    parallel,
};

/// From positions to window coordinates. Whatever the caller's conventions, clip y grows toward
/// the top of the picture here, and clip depth runs from 0 to 1.
struct Projection {
    float rows[4][4];
    float z_per_w;
    float scale[3];
    float offset[3];
    Shape shape;
    bool reversed_depth;
};

/// One side of a view volume. With m the largest magnitude among a point's coordinates, the point
/// is certainly outside if `dot(normal, p) + outer < -tolerance * m`, and certainly inside if
/// `dot(normal, p) + inner > tolerance * m`.
struct Halfspace {
    float normal[3];
    float outer;
    float inner;
    float normal_length;
};

struct Volume {
    static constexpr float tolerance = 0x1p-21f;

    Halfspace sides[6];
    float largest_inside; ///< Beyond this m, a point might be flagged invalid.
};

/// The line of sight to a point p is `(p * spread - eye) - eye_rest`. Under a parallel lens, that
/// is one unit vector for every point.
struct Viewpoint {
    float eye[3];
    float eye_rest[3]; ///< What narrowing the eye lost, which matters far from the origin.
    float spread;      ///< 1 for a perspective lens, 0 for a parallel one.
    /// The diameter in pixels of a small sphere, over its radius, at a distance of 1.
    float pixels_per_radius;
};

/// Lets `Result` call a constructor that is the library's own.
struct Internal {};

} // namespace frusta::detail
