#include "peers.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace bench {
namespace {

void load(const std::string& build, const std::string& suffix, std::vector<LoadedPeer>& peers) {
    void* module = dlopen((BENCH_PEERS_DIR "/" + build + ".so").c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = module != nullptr ? dlsym(module, "list_peers") : nullptr;
    if (entry == nullptr) {
        const std::string cause = dlerror();
        throw std::runtime_error("build the target frusta_peers_" + build + ": " + cause);
    }
    std::vector<Peer> found;
    const auto append = [](void* list, const Peer& peer) {
        static_cast<std::vector<Peer>*>(list)->push_back(peer);
    };
    reinterpret_cast<decltype(&list_peers)>(entry)({append, &found});
    for (const Peer& peer : found) {
        peers.push_back({peer.name + suffix, peer});
    }
}

} // namespace

Peers load_peers(frusta::Backend requested) {
    Peers peers;
    load("stock", "", peers.stock);
    if (requested == frusta::Backend::avx2) {
        load("v3", "", peers.tuned);
        peers.tuned_for = "`-O3 -march=x86-64-v3`";
        return peers;
    }
    load("native", "", peers.tuned);
    peers.tuned_for = "`-O3 -march=native`";
#ifdef BENCH_HAS_NATIVE512
    load("native512", " (512)", peers.tuned);
    peers.tuned_for += ", and (512) with `-mprefer-vector-width=512`";
#endif
    return peers;
}

} // namespace bench
