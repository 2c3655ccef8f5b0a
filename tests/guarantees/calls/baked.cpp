#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    // Only the blocks in view count as work, so it takes more points to fill two tasks.
    const Cloud cloud = random_cloud(r.random, 4 * r.count);
    const BakedStore baked =
        r.allocating("BakedStore::create", [&] { return BakedStore::create(cloud.positions()); });
    const Projector projector = r.projector();
    std::vector<float> x(cloud.size());
    std::vector<std::uint32_t> index(cloud.size());
    const VisiblePoints out = {.x = x, .index = index};
    const auto hash_points = [&](std::size_t count) {
        r.hash(first_of(x, count), first_of(index, count));
    };

    r.hash(r.serial("count_visible, baked", [&] { return count_visible(projector, baked); }));
    hash_points(
        r.shared("project_visible, baked", [&] { return project_visible(projector, baked, out); }));
    r.serial("project_visible_in_pieces, baked", [&] {
        return project_visible_in_pieces(projector, baked, out.slice(0, r.count), hash_points);
    });
}

const Family family("baked", calls);

} // namespace
} // namespace frusta::test
