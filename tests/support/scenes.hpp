// Cameras, clouds and meshes for tests.
#pragma once

#include "support/random.hpp"

#include <frusta/frusta.hpp>

#include <array>
#include <limits>
#include <vector>

namespace frusta::test {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct Camera {
    Mat4 matrix;
    Viewport viewport;
    Conventions conventions;

    Projector projector(const Options& options = {}) const {
        return Projector::create(matrix, viewport, conventions, options).value();
    }
    Unprojector unprojector(const Options& options = {}) const {
        return Unprojector::of(projector(options)).value();
    }
    Frustum frustum(const Options& options = {}) const {
        return Frustum::of(projector(options)).value();
    }
};

/// At the origin, 90 degrees, 800 by 800 pixels. With the defaults, a point lands at
/// x = 400 + 400 x/z, y = 400 - 400 y/z, depth = 1.01 (z - 1) / z.
Camera simple_camera(const Conventions& conventions = Conventions::direct3d(), double z_far = 101);

Conventions random_conventions(Random& random);

/// Sees a part of the cube from -8 to 8, through any kind of lens, under any conventions.
Camera random_camera(Random& random);

/// Also: viewports that are flipped, fractional or have their own depth range.
Viewport random_viewport(Random& random);

/// Packed x, y, z.
struct Cloud {
    std::vector<float> floats;

    std::size_t size() const { return floats.size() / 3; }
    Positions positions() const { return Positions::packed(floats.data(), size()); }
    Vec3 operator[](std::size_t i) const {
        return {floats[3 * i], floats[3 * i + 1], floats[3 * i + 2]};
    }
    void add(const Vec3& point);
};

Cloud cloud_of(std::initializer_list<Vec3> points);

/// On the view's faces, edges and corners as nearly as floats allow, and some within it.
Cloud points_at_the_edges(const Camera& camera, Random& random, std::size_t count);

/// In the cube from -8 to 8.
Cloud random_cloud(Random& random, std::size_t count);

/// A lumpy closed surface around the origin, from 3 to 5 units away. In a right-handed world its
/// triangles run counter-clockwise seen from outside.
struct Shell {
    Cloud vertices;
    std::vector<std::uint32_t> indices;

    Mesh mesh() const { return {vertices.positions(), indices}; }
};

Shell random_shell(Random& random, std::uint32_t rings);

ScreenStore projected(const Projector& projector, const Positions& positions);

/// Whether point `i` of `a` and point `j` of `b` have the same x, y, depth and 1 / w.
bool same_point(const ScreenStore& a, std::size_t i, const ScreenStore& b, std::size_t j);

/// Whether they hold the same points and flags.
bool same_points(const ScreenStore& a, const ScreenStore& b);

/// As a renderer that composes its matrices in float would pass them.
Mat4 rounded_to_float(const Mat4& matrix);

/// `matrix * (point, 1)` in double.
std::array<double, 4> exact_clip(const Mat4& matrix, const Vec3& point);

} // namespace frusta::test
