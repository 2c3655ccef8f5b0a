#include "registry.hpp"

namespace bench {
namespace {

const PeerFamily* last_family = nullptr;

} // namespace

PeerFamily::PeerFamily(void (*add_peers)(const Registry& registry))
    : add(add_peers), previous(last_family) {
    last_family = this;
}

} // namespace bench

void list_peers(const bench::Registry& registry) {
    for (const auto* family = bench::last_family; family != nullptr; family = family->previous) {
        family->add(registry);
    }
}
