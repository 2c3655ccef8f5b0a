#include "guarantees/calls.hpp"

#include <frusta/single_point.hpp>

namespace frusta::test {
namespace {

void point_calls(Rehearsal& r) {
    const Projector projector = r.projector();
    const Cloud cloud = r.cloud();
    const SinglePoint floats = {cloud.floats[0], cloud.floats[1], cloud.floats[2]};
    for (const SinglePoint& point :
         {floats, SinglePoint(cloud[0]), SinglePoint(0, 0, 0.5), SinglePoint(90, 0, 0)}) {
        const ScreenMarker marker =
            r.serial("place_marker", [&] { return place_marker(projector, point); });
        r.hash(marker.x, marker.y, marker.direction_x, marker.direction_y);
    }
    for (const SinglePoint& point : {floats, SinglePoint(cloud[0])}) {
        const ScreenPoint p =
            r.serial("project_point", [&] { return project_point(projector, point); });
        r.hash(p.x, p.y, p.depth, p.inv_w, p.flags);
    }
}

const Family point_family("point", point_calls);

} // namespace
} // namespace frusta::test
