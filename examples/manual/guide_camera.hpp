// The camera of docs/guide.md: x = 400 + 400 x / z, y = 400 - 400 y / z, depth = 1.01 (z - 1) / z.
#pragma once

#include <frusta/frusta.hpp>

inline frusta::Projector guide_projector() {
    using namespace frusta;
    // [camera]
    const Conventions conventions = Conventions::direct3d();
    const Mat4 view = look_at({0, 0, 0}, {0, 0, 1}, {0, 1, 0}, conventions).value();
    const Mat4 lens =
        perspective({.fov_y = radians(90), .aspect = 1, .z_near = 1, .z_far = 101}, conventions)
            .value();
    const Viewport viewport = Viewport::sized(800, 800);
    const Projector projector = Projector::create(lens * view, viewport, conventions).value();
    // [/camera]
    return {projector};
}
