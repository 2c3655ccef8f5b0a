#include "peer.hpp"

void list_peers(const bench::Registry& registry) {
    bench::add_glm(registry);
#ifndef BENCH_ONLY_GLM
    bench::add_cglm(registry);
    bench::add_eigen(registry);
    bench::add_plain(registry);
    bench::add_culling(registry);
    bench::add_floor(registry);
#endif
#ifdef BENCH_HAS_ISPC
    bench::add_ispc(registry);
#endif
}
