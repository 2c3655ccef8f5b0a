// The C structs of meshes and of lists of draws, for the families that take them.
#pragma once

#include "c_api/translate.hpp"

#include <frusta/draws.hpp>

namespace frusta::c_api {

Result<Mesh> read_mesh(const frusta_mesh* mesh) noexcept;

/// Each mesh is translated when a draw names it.
Result<Draws> read_draws(const frusta_draws* draws) noexcept;

} // namespace frusta::c_api
