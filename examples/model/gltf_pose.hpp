// Poses the points of one primitive, with frusta. The morph comes before the skin.
#pragma once

#include "gltf_nodes.hpp"

namespace model {

/// By the node's weights, or else by those of its mesh.
void morph_points(const tinygltf::Model& gltf, const tinygltf::Node& node,
                  const tinygltf::Primitive& primitive, std::vector<Point>& points);

/// Returns the transform from the posed points to the world, which replaces the node's own.
Matrix skin_points(const tinygltf::Model& gltf, const PlacedNodes& placed,
                   const tinygltf::Node& node, const tinygltf::Primitive& primitive,
                   std::vector<Point>& points);

} // namespace model
