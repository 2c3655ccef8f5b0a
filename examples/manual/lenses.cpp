// The code of docs/lenses.md.
#include "expect.hpp"

#include <frusta/angle.hpp>
#include <frusta/calibrated_camera.hpp>
#include <frusta/point_image.hpp>

#include <vector>

using namespace frusta;

namespace {

bool lands_at(const CalibratedCamera& camera, const Vec3& point, double x, double y) {
    float u[1] = {};
    float v[1] = {};
    camera.project(Positions::packed_doubles(&point.x, 1), {.x = u, .y = v}).value();
    return about(u[0], x, 0.01) && about(v[0], y, 0.01);
}

} // namespace

int main() {
    const OpenCvPose pose;

    // [kalibr]
    // camera_model: omni, intrinsics: [xi, fu, fv, pu, pv], distortion_coeffs: [k1, k2, r1, r2]
    const PinholeLens lens = {
        .fx = 1336.3, .fy = 1335.8, .cx = 716.9, .cy = 705.8, .width = 1400, .height = 1400};
    const CalibratedCamera omni =
        CalibratedCamera::create(lens, Distortion::unified(2.213, 0.0168, 1.655, 0.0004, 0.0004))
            .value();
    // [/kalibr]
    expect(lands_at(omni, {1, 0, 0}, 1364.808, 705.909), "it sees 90 degrees off its axis");

    const std::vector<float> sweep = {10, 0, 0, 0.5f};
    const Positions points = Positions::interleaved(sweep.data(), 1, 4 * sizeof(float));
    // [range]
    const CalibratedCamera lidar = CalibratedCamera::range_image({.width = 2048,
                                                                  .height = 64,
                                                                  .min_elevation = radians(-25),
                                                                  .max_elevation = radians(3)})
                                       .value();

    PointImage image = PointImage::create(2048, 64).value();
    std::vector<float> range(image.width() * image.height());
    std::vector<std::uint32_t> index(range.size());
    draw_points(lidar, points, image).value();
    image.read({.depth = range, .index = index, .empty_depth = 0}).value();
    // [/range]
    expect(about(range[6 * 2048 + 1024], 10), "what is ahead lies in the middle column");

    // [panorama]
    const CalibratedCamera all_round = CalibratedCamera::panorama({4096, 2048}, pose).value();
    // [/panorama]
    expect(lands_at(all_round, {1, -1, 0}, 3071.5, 511.5), "up and to the right is so");
}
