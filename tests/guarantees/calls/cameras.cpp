#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

void lenses(Rehearsal& r, const Conventions& c) {
    for (const double z_far : {100.0, infinity}) {
        const Mat4 lens = r.serial("perspective", [&] { return perspective({1, 2, 1, z_far}, c); });
        r.serial("check_lens", [&] { return check_lens(lens, {1, z_far}, c); });
        r.serial("check_lens, other conventions", [&] {
            return check_lens(lens, {1, z_far}, Conventions::opengl());
        });
        r.serial("perspective_from_angles", [&] {
            return perspective_from_angles({1, 1, 1, z_far}, c);
        });
        r.serial("perspective_from_size", [&] {
            return perspective_from_size({1, 1, 1, z_far}, c);
        });
        r.serial("perspective_off_center", [&] {
            return perspective_off_center({0, 1, 0, 1, 1, z_far}, c);
        });
        r.serial("pinhole", [&] {
            return pinhole({500, 500, 320, 240, 0, 640, 480, 1, z_far}, c);
        });
    }
    const Mat4 lens = r.serial("orthographic", [&] { return orthographic({1, 1, 0, 9}, c); });
    r.serial("check_lens, orthographic", [&] { return check_lens(lens, {0, 9}, c); });
    r.serial("orthographic_off_center", [&] {
        return orthographic_off_center({0, 1, 0, 1, -1, 1}, c);
    });
}

void views(Rehearsal& r, const Conventions& c) {
    const Mat4 view = r.serial("look_at", [&] { return look_at({}, {0, 0, 1}, {0, 1, 0}, c); });
    r.serial("look_along", [&] { return look_along({}, {1, 0, 0}, {0, 1, 0}, c); });
    const Framing framing = r.serial("frame_box, a point", [] { return frame_box({}, {1, 1}); });
    r.serial("orbit", [&] { return orbit(framing.orbit, c); });
    r.serial("opencv_view", [&] { return opencv_view(OpenCvPose{}, c); });
    r.serial("opencv_view, no rotation", [&] { return opencv_view(Vec3{}, Vec3{}, c); });

    const ViewPlaneCamera plane = {{}, 0, 0, {}, 1, 1, 1, 1, 9};
    r.serial("view_plane_view", [&] { return view_plane_view(plane, c); });
    r.serial("view_plane_perspective", [&] { return view_plane_perspective(plane, c); });
    r.serial("view_plane_parallel", [&] { return view_plane_parallel(plane, c); });

    BasisCamera flying = r.serial("from_view", [&] { return BasisCamera::from_view(view, c); });
    r.serial("yaw", [&] { return flying.yaw(0); });
    r.serial("move", [&] { return flying.move(0, 0, 0); });
}

void calls(Rehearsal& r) {
    if (r.count != 1) {
        return; // These calls take no count.
    }
    lenses(r, r.camera.conventions);
    views(r, r.camera.conventions);
    r.serial("inverse", [&] { return inverse(r.camera.matrix); });
    r.serial("rotation, by an angle", [] { return rotation({0, 0, 1}, 0); });
    r.serial("rotation, by a quaternion", [] { return rotation(Quaternion{}); });
}

const Family family("cameras", calls);

} // namespace
} // namespace frusta::test
