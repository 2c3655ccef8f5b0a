#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void calls(Rehearsal& r) {
    const Projector projector = r.projector();
    const Cloud low = r.cloud();
    Cloud high = low;
    for (float& value : high.floats) {
        value += 0.5f;
    }
    ScreenStore screen = ScreenStore::create(r.count).value();
    std::vector<float> max_y(r.count);
    const ScreenRects out = {screen.x(), screen.y(),     screen.inv_w(),
                             max_y,      screen.depth(), screen.flags()};
    r.shared("project_boxes", [&] {
        return project_boxes(projector, {low.positions(), high.positions()}, out);
    });
    r.hash(screen, max_y);
}

const Family family("rects", calls);

} // namespace
} // namespace frusta::test
