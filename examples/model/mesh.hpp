// What every format's reader hands on.
#pragma once

#include <assimp/types.h>

#include <array>
#include <cstdint>
#include <vector>

namespace model {

// Node transforms are applied in double, so that a distant node costs its mesh no precision.
using Matrix = aiMatrix4x4t<double>;
using Point = std::array<double, 3>;

/// The numbers of a polygon's corners.
using Face = std::vector<std::uint32_t>;

struct Mesh {
    std::vector<Point> points;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Returns `index`, or throws if it is not that of one of `count` vertices.
std::uint32_t vertex_number(double index, std::size_t count);

/// Adds the triangles of a strip, each wound like the first.
void add_strip(Mesh& mesh, const Face& strip);

/// Adds the triangles of polygons, which may be concave.
void add_polygons(Mesh& mesh, const std::vector<Face>& faces);

} // namespace model
