#include "guarantees/calls.hpp"

#include <frusta/single_point.hpp>

namespace frusta::test {
namespace {

void point_calls(Rehearsal& r) {
    const Projector projector = r.projector();
    const Cloud cloud = r.cloud();
    const Position floats = {cloud.floats[0], cloud.floats[1], cloud.floats[2]};
    for (const Position& point :
         {floats, Position(cloud[0]), Position(0, 0, 0.5), Position(90, 0, 0)}) {
        const Marker marker =
            r.serial("place_marker", [&] { return place_marker(projector, point); });
        r.hash(marker.x, marker.y, marker.direction_x, marker.direction_y);
    }
    for (const Position& point : {floats, Position(cloud[0])}) {
        const ScreenPoint p =
            r.serial("project_point", [&] { return project_point(projector, point); });
        r.hash(p.x, p.y, p.depth, p.inv_w, p.flags);
    }
}

const Family point_family("point", point_calls);

} // namespace
} // namespace frusta::test
