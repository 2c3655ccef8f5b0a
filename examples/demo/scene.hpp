// A model prepared for drawing: scaled into the unit sphere, and cut into clusters to cull.
#pragma once

#include "vector.hpp"

#include <frusta/vertex_store.hpp>
#include <model/model.hpp>

#include <cstdint>
#include <vector>

namespace demo {

inline constexpr std::size_t most_triangles_per_cluster = 512;

struct Bounds {
    Vector min;
    Vector max;
};

/// Neighbouring triangles, with their own copy of each vertex. frusta gives every copy the same
/// bits on the screen, so no crack opens between clusters.
struct Cluster {
    std::vector<Vector> positions;
    std::vector<std::uint16_t> triangles;
    std::vector<Vector> normals;      ///< One for each element of `triangles`.
    std::vector<Vector> back_normals; ///< One for each triangle: insides are shaded flat.
};

struct Scene {
    frusta::VertexStore vertices;
    std::size_t triangles = 0;
    std::vector<Cluster> clusters;
    std::vector<Bounds> bounds; ///< One for each cluster.
};

Scene prepare_scene(const model::Model& model);

} // namespace demo
