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

    const Cloud matrices = random_cloud(r.random, 4 * r.count);
    const auto models = ModelMatrices::row_major_3x4(matrices.floats.data(), r.count);
    const std::vector<double> centers(low.floats.begin(), low.floats.end());
    const Spheres spheres = {Positions::packed_doubles(centers.data(), r.count),
                             {high.floats.data(), r.count, 12}};
    for (const Objects& objects :
         {Objects(Boxes{low.positions(), high.positions()}, models), Objects(spheres, models)}) {
        r.shared("project_objects", [&] { return project_objects(projector, objects, out); });
        r.hash(screen, max_y);
    }
}

const Family family("rects", calls);

} // namespace
} // namespace frusta::test
