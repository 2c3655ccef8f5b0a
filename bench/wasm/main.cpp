// Times projection from a store against plain loops, in WebAssembly. With --check, it only checks
// the results of each.
#include "../compare/arena.hpp"
#include "plain_loops.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

namespace bench {
namespace {

/// frusta's timing comes first.
std::vector<Timing> compare(std::size_t count, Effort effort) {
    Arena arena(make_cloud(count));
    std::vector all = {
        arena.project("frusta", Role::subject, make_projector({}), arena.points(), Layout::planar)};
    arena.add_peers(all, plain_loops(), Work::project, Role::rival, arena.projection());
    return check_and_time(all, effort);
}

void print_row() {
    // Node first runs code from its quick compiler, and optimises it in the background.
    compare(kibi, Effort::full);
    std::map<std::string, double> worst;
    for (const std::size_t count : {kibi, 16 * kibi, 256 * kibi}) {
        const std::vector<Timing> timings = compare(count, Effort::full);
        for (const Timing& timing : timings) {
            std::printf("%7zu vertices  %.3f ns each  %s\n", count, timing.nanoseconds,
                        timing.name.c_str());
            if (timing.role == Role::rival) {
                double& ratio = worst.try_emplace(timing.name, HUGE_VAL).first->second;
                ratio = std::min(ratio, timing.nanoseconds / timings[0].nanoseconds);
            }
        }
    }
    for (const auto& [name, ratio] : worst) {
        std::printf("At its worst size, frusta has %.2fx the speed of: %s\n", ratio, name.c_str());
    }
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    if (argc == 1) {
        bench::print_row();
    } else if (argc == 2 && argv[1] == std::string("--check")) {
        bench::compare(bench::kibi + 3, bench::Effort::check);
    } else {
        std::fputs("The only option is --check\n", stderr);
        return 2;
    }
    return 0;
}
