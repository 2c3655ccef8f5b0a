#include "plain_loops.hpp"

#include "../peers/plain_math.hpp"

namespace bench {

std::vector<Named<Peer>> plain_loops() {
    constexpr Layout planar = Layout::planar;
    const auto peer = [](PeerCall<Job> call) { return Peer{Work::project, planar, planar, call}; };
    return {{"plain loop", peer(project<VertexLoop<PlainMath, planar, planar>, void>)},
            {"plain loop, viewport in the matrix",
             peer(project<VertexLoop<FoldedMath, planar, planar>, void>)}};
}

} // namespace bench
