#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const Projector projector = r.projector();
    const Cloud cloud = r.cloud();
    std::vector<float> x(r.count);
    std::vector<std::uint32_t> index(r.count);
    const VisiblePoints out = {.x = x, .index = index};
    const auto hash_points = [&](std::size_t count) {
        r.hash(first_of(x, count), first_of(index, count));
    };

    r.hash(r.shared("count_visible", [&] { return count_visible(projector, cloud.positions()); }));
    hash_points(r.shared("project_visible", [&] {
        return project_visible(projector, cloud.positions(), out, {.margin = 20});
    }));
    r.serial("project_visible_in_pieces", [&] {
        return project_visible_in_pieces(projector, cloud.positions(),
                                         out.slice(0, r.count / 9 + 1), hash_points);
    });
}

const Family family("visible", calls);

} // namespace
} // namespace frusta::test
