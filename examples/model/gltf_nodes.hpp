// Where a glTF file's nodes stand.
#pragma once

#include "mesh.hpp"

#include <tiny_gltf.h>

#include <optional>
#include <vector>

namespace model {

/// From 16 values, in the order of glTF.
Matrix from_columns(const double* m);

struct PlacedNodes {
    std::vector<int> in_order;                   ///< The scene's nodes, depth first.
    std::vector<std::optional<Matrix>> to_world; ///< For each node of the file that is in it.
};

PlacedNodes place_nodes(const tinygltf::Model& gltf, const tinygltf::Scene& scene);

} // namespace model
