// What the tests of triangles and lines share.
#pragma once

#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {

inline std::vector<ScreenTriangle> clipped(const Projector& projector, const Mesh& mesh,
                                           const TriangleOptions& options = {}) {
    std::vector<float> scratch(scratch_size(mesh));
    std::vector<ScreenTriangle> out(
        count_clipped_triangles(projector, mesh, scratch, options).value());
    REQUIRE(clip_triangles(projector, mesh, scratch, out, options).value() == out.size());
    return out;
}

inline std::vector<ScreenLine> clipped_lines(const Projector& projector, const Mesh& mesh,
                                             const LineOptions& options = {}) {
    std::vector<float> scratch(scratch_size(mesh));
    std::vector<ScreenLine> out(count_clipped_lines(projector, mesh, scratch, options).value());
    REQUIRE(clip_lines(projector, mesh, scratch, out, options).value() == out.size());
    return out;
}

inline std::vector<std::uint32_t> kept(const Projector& projector, const Mesh& mesh,
                                       const TriangleOptions& options) {
    std::vector<float> scratch(scratch_size(mesh));
    std::vector<std::uint32_t> out(mesh.triangle_count());
    out.resize(cull_triangles(projector, mesh, scratch, out, options).value());
    return out;
}

inline double area(const ScreenVertex& a, const ScreenVertex& b, double x, double y) {
    return (double{b.x} - a.x) * (y - a.y) - (x - a.x) * (double{b.y} - a.y);
}

inline double area(const ScreenTriangle& triangle) {
    const auto& [a, b, c] = triangle.vertices;
    return area(a, b, c.x, c.y);
}

inline bool covers(const ScreenTriangle& triangle, double x, double y) {
    const auto& [a, b, c] = triangle.vertices;
    const double sign = area(triangle);
    return area(a, b, x, y) * sign >= 0 && area(b, c, x, y) * sign >= 0 &&
           area(c, a, x, y) * sign >= 0;
}

inline std::array<float, 4> place_of(const ScreenVertex& v) {
    return {v.x, v.y, v.depth, v.inv_w};
}

} // namespace frusta::test
