// Loads the builds of the peers.
#pragma once

#include "peers/peer.hpp"

#include <frusta/backend.hpp>

#include <string>
#include <vector>

namespace bench {

struct LoadedPeer {
    std::string name;
    Peer peer;
};

struct Peers {
    std::vector<LoadedPeer> stock;
    std::vector<LoadedPeer> tuned;
    std::string tuned_for; ///< The compiler's flags.
};

/// `Backend::avx2` meets peers built for x86-64-v3; any other, peers built for this machine.
Peers load_peers(frusta::Backend requested);

} // namespace bench
