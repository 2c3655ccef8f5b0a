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

    // Packed outputs are staged a few instances at a time, and the last run leaves spare lanes.
    const Cloud mesh = random_cloud(r.random, 37);
    const Cloud floats = random_cloud(r.random, 64);
    const auto models = ModelMatrices::row_major_3x4(floats.floats.data(), 16);
    std::vector<float> packed(3 * models.size() * mesh.size());
    r.serial("project_instances, packed", [&] {
        return project_instances(projector, mesh.positions(), models,
                                 ScreenPoints::packed(packed.data(), packed.size() / 3));
    });
    r.hash(packed);
}

const Family family("instances", calls);

} // namespace
} // namespace frusta::test
