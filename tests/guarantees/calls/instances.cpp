#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const Projector projector = r.projector();
    // A tiny mesh has a kernel of its own, and a large one is split between tasks.
    for (const std::size_t vertices :
         {std::size_t{3}, std::size_t{20}, std::size_t{700}, r.count}) {
        const std::size_t instances = (r.count + vertices - 1) / vertices;
        const Cloud mesh = random_cloud(r.random, vertices);
        const Cloud floats = random_cloud(r.random, 4 * instances);
        const auto models = ModelMatrices::row_major_3x4(floats.floats.data(), instances);
        ScreenStore screen = ScreenStore::create(instances * vertices).value();
        std::vector<Summary> summaries(instances);
        r.hash(r.shared("project_instances",
                        [&] {
                            return project_instances(projector, mesh.positions(), models, screen,
                                                     summaries);
                        }),
               screen, summaries);
    }
}

const Family family("instances", calls);

} // namespace
} // namespace frusta::test
