// Cameras of both kinds, with small images.
#pragma once

#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/calibrated_camera.hpp>

namespace frusta::test {

inline constexpr std::size_t image_width = 96;
inline constexpr std::size_t image_height = 80;

/// Any lens and conventions, and any kind of viewport within the image.
inline Camera random_small_camera(Random& random) {
    Camera camera = random_camera(random);
    camera.viewport = random.pick<Viewport>({{0, 0, 96, 80},
                                             {0, 0, 96, 80},
                                             {0, 80, 96, -80},
                                             {16, 8, 64, 48, 1, 0},
                                             {3.25, 1.5, 70.5, 60.25, -3, 2}});
    return camera;
}

/// With barrel distortion or a fisheye of more than 180 degrees, inside the cube from -8 to 8.
inline CalibratedCamera random_real_camera(Random& random, const Options& options,
                                           const Vec3& origin = {}) {
    const bool fisheye = random.one_in(2);
    const double focal = fisheye ? 28 : 70;
    const PinholeLens lens = {.fx = focal,
                              .fy = focal,
                              .cx = 47.2,
                              .cy = 40.1,
                              .width = image_width,
                              .height = image_height,
                              .pixel_center =
                                  random.pick({PixelCenter::integer, PixelCenter::half})};
    const Distortion distortion = fisheye ? Distortion::fisheye({0.003, 0.0007, -0.002, 0.0002})
                                          : Distortion::opencv({-0.28, 0.07, 0.0002, 0.00002});
    const OpenCvPose pose = {.translation = {random.between(-3, 3) - origin.x, 1 - origin.y,
                                             random.between(0, 7) - origin.z}};
    return CalibratedCamera::create(lens, distortion, pose, options)
        ->with_depth_measure(fisheye ? DepthMeasure::distance : DepthMeasure::z)
        .value();
}

/// `simple_camera` at 100 by 100: a point lands at x = 50 + 50 x/z, y = 50 - 50 y/z.
inline Projector hundred_pixel_projector(const Options& options = {},
                                         const Conventions& conventions = Conventions::direct3d()) {
    Camera camera = simple_camera(conventions);
    camera.viewport = Viewport::sized(100, 100);
    return camera.projector(options);
}

} // namespace frusta::test
