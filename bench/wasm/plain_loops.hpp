// The peers of the `wasm` row: plain loops, which the compiler vectorises.
#pragma once

#include "../compare/peers.hpp"
#include "../peers/vertex_job.hpp"

namespace bench {

std::vector<Named<Peer>> plain_loops();

} // namespace bench
