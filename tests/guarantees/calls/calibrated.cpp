#include "guarantees/calls.hpp"
#include "ops/calibrated/lenses.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>

namespace frusta::test {
namespace {

void forward_calls(Rehearsal& r, const CalibratedCamera& camera) {
    Cloud cloud = r.cloud();
    if (r.count > 2) { // A sensor reports a miss as a point at its own origin.
        std::fill_n(cloud.floats.begin() + 3, 3, 0.0f);
    }
    std::vector<float> x(r.count);
    std::vector<std::uint8_t> flags(r.count);
    std::vector<std::uint32_t> index(r.count);
    r.hash(r.shared("CalibratedCamera::project",
                    [&] { return camera.project(cloud.positions(), {.x = x, .flags = flags}); }),
           x, flags);

    const std::vector<double> wide(cloud.floats.begin(), cloud.floats.end());
    const Positions doubles = Positions::packed_doubles(wide.data(), r.count);
    const VisiblePoints out = {.inv_w = x, .index = index};
    const auto hash_points = [&](std::size_t count) {
        r.hash(first_of(x, count), first_of(index, count));
    };
    r.hash(r.shared("count_visible", [&] { return count_visible(camera, cloud.positions()); }));
    hash_points(r.shared("project_visible",
                         [&] { return project_visible(camera, doubles, out, {.margin = 20}); }));
    r.serial("project_visible_in_pieces", [&] {
        return project_visible_in_pieces(camera, cloud.positions(), out.slice(0, r.count / 9 + 1),
                                         hash_points);
    });
}

void backward_calls(Rehearsal& r, const CalibratedCamera& whole) {
    const std::size_t width = std::min<std::size_t>(r.count, 700);
    const std::size_t height = r.count / width;
    const std::size_t count = width * height;
    const CalibratedCamera camera = r.serial("resized", [&] {
        return whole.resized(static_cast<double>(width), static_cast<double>(height));
    });
    std::vector<float> x(count);
    std::vector<float> y(count);
    std::vector<float> floats(3 * count);
    const Points out = Points::packed(floats.data(), count);
    const CalibratedCamera other = euroc.camera(r.options);
    r.shared("remap_maps", [&] { return remap_maps(other, camera, {x, y}); });
    r.hash(x, y);

    std::vector<float> depths(count);
    for (std::size_t i = 0; i < count; ++i) {
        x[i] = static_cast<float>(r.random.below(width));
        y[i] = static_cast<float>(r.random.below(height));
        depths[i] = r.random.pick({0.0f, std::nanf(""), 1.5f, 7.0f});
    }
    r.shared("pixel_rays", [&] { return pixel_rays(camera, {x, y}, out); });
    r.hash(floats);
    r.shared("map_pixels", [&] { return map_pixels(camera, other, {x, y}, {out.x, out.y}); });
    r.hash(floats);
    r.shared("unproject", [&] { return unproject(camera, Positions::planar(x, y, depths), out); });
    r.hash(floats);

    DepthUnprojector lifter =
        r.allocating("DepthUnprojector::create", [&] { return DepthUnprojector::create(camera); });
    const SensorDepth image = SensorDepth::of_floats(depths.data(), width, height);
    const auto hash_points = [&](std::size_t kept) { r.hash(first_of(floats, 3 * kept)); };
    r.serial("set_pose", [&] { return lifter.set_pose({.translation = {1, 2, 3}}); });
    r.shared("DepthUnprojector::unproject", [&] { return lifter.unproject(image, out); });
    r.hash(floats);
    r.hash(r.shared("count_valid", [&] { return lifter.count_valid(image); }));
    hash_points(r.shared("unproject_valid", [&] { return lifter.unproject_valid(image, {out}); }));
    r.serial("unproject_valid_in_pieces", [&] {
        return lifter.unproject_valid_in_pieces(image, {out.slice(0, count / 9 + 1)}, hash_points);
    });
}

void calls(Rehearsal& r) {
    r.serial("from_projection",
             [&] { return CalibratedCamera::from_projection(kitti_p2, r.options); });
    // Every term, with a fold on one side, a pole and a horizon.
    const Calibration everything = {euroc.lens,
                                    Distortion::opencv({-0.5, 0.115, 0.02, 0.01, 0, 0, 0, -0.0001,
                                                        0.001, 0, 0, 0.001, 0.2, 0.1})};
    for (const Calibration& calibration : {everything, tum_vi}) {
        const CalibratedCamera camera = r.serial("CalibratedCamera::create", [&] {
            return CalibratedCamera::create(calibration.lens, calibration.distortion, {},
                                            r.options);
        });
        const OpenCvPose pose = r.serial("pose_from_rodrigues", [] {
            return pose_from_rodrigues({0, 0, 0}, {1, 2, 3});
        });
        r.serial("with_pose", [&] { return camera.with_pose(pose); });
        r.serial("cropped", [&] { return camera.cropped(10, 20, 300, 200); });
        forward_calls(r, camera);
        // The first lens is slow to invert, and threads are shown as well by the second.
        if (calibration.is_fisheye() || r.count < Rehearsal::large_count) {
            backward_calls(r, camera);
        }
    }
}

const Family family("calibrated", calls);

} // namespace
} // namespace frusta::test
