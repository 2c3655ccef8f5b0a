// Meshes of any form, for the calls that clip them and those that draw them.
#pragma once

#include "calls/trial.hpp"

namespace frusta::test {

/// The harness's shape, or else `t.count` primitives that are large and mostly need clipping.
Mesh any_mesh(Trial& t, std::size_t corners);

} // namespace frusta::test
