#pragma once

#include <model/model.hpp>

#include <tiny_gltf.h>

namespace model {

/// Gives each animated node the translation, rotation, scale and morph weights of that moment.
void animate_nodes(tinygltf::Model& gltf, const Moment& moment);

} // namespace model
