// What each pixel should show, by casting its ray at every triangle in double.
#pragma once

#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/draw_triangles.hpp>

#include <functional>

namespace frusta::test {

/// The points `origin + t * direction`, for t from `first` to `last`.
struct SightLine {
    Vec3 origin;
    Vec3 direction;
    double first = 0;
    double last = infinity;
};

/// A camera, as a ray caster needs it. Pixels have their centres at whole numbers.
struct Sights {
    std::function<std::optional<SightLine>(double x, double y)> line_at;
    std::function<double(const Vec3& point)> depth_of;
    double depth_tolerance;

    static Sights of(const Camera& camera);
    static Sights of(const CalibratedCamera& camera);
};

struct Soup {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;

    static Soup of(const Shell& shell);
    /// Of all sizes, in the cube from -8 to 8. Some are slivers, and some reach far beyond it.
    static Soup random(Random& random, std::size_t triangles);

    void add(std::initializer_list<Vec3> corners);
    Mesh mesh() const { return {positions_of(vertices), indices}; }
};

PointImage image_of_mesh(const CameraRef& camera, const Mesh& mesh, std::size_t width,
                         std::size_t height, const DrawTriangleOptions& options = {});

/// Checks each pixel's triangle, depth and weights, but for ties within a thousandth of a pixel.
/// Returns how many pixels show a triangle.
std::size_t check_against_rays(const CameraRef& camera, const Sights& sights, const Soup& soup,
                               const PointImage& image);

} // namespace frusta::test
