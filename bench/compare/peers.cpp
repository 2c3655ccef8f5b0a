#include "peers.hpp"

#include "peers/registry.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace bench {
namespace {

void append_entry(void* list, const char* type, const char* name, const void* bytes,
                  std::size_t size) {
    static_cast<PeerList*>(list)->entries.push_back(
        {type, name, {static_cast<const char*>(bytes), size}});
}

/// `prefix` and `suffix` go around each peer's name.
void load(const std::string& build, const char* prefix, const char* suffix, PeerList& peers) {
    void* module = dlopen((BENCH_PEERS_DIR "/" + build + ".so").c_str(), RTLD_NOW | RTLD_LOCAL);
    void* function = module != nullptr ? dlsym(module, "list_peers") : nullptr;
    if (function == nullptr) {
        const std::string cause = dlerror();
        throw std::runtime_error("build the target frusta_peers_" + build + ": " + cause);
    }
    PeerList found;
    reinterpret_cast<decltype(&list_peers)>(function)({append_entry, &found});
    for (const PeerList::Entry& entry : found.entries) {
        peers.entries.push_back({entry.type, prefix + entry.name + suffix, entry.bytes});
    }
}

} // namespace

Peers load_peers(frusta::Backend requested, PeerSet set) {
    Peers peers;
    if (set == PeerSet::rows) {
        load("stock", "stock ", "", peers.stock);
    }
    const std::string group = set == PeerSet::layouts ? "layouts_" : "";
    if (requested == frusta::Backend::avx2) {
        load(group + "v3", "", "", peers.tuned);
        peers.tuned_for = "`-O3 -march=x86-64-v3`";
        return peers;
    }
    load(group + "native", "", "", peers.tuned);
    peers.tuned_for = "`-O3 -march=native`";
#ifdef BENCH_HAS_NATIVE512
    load(group + "native512", "", " (512)", peers.tuned);
    peers.tuned_for += ", and (512) with `-mprefer-vector-width=512`";
#endif
    return peers;
}

} // namespace bench
