// The code of docs/vision.md.
#include "expect.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>
#include <frusta/frusta.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace {

using namespace frusta;

CalibratedCamera from_opencv() {
    // [opencv]
    // As calibrateCamera and solvePnP return them. The lens is that of the EuRoC MAV data set.
    const PinholeLens lens = {
        .fx = 458.654, .fy = 457.296, .cx = 367.215, .cy = 248.375, .width = 752, .height = 480};
    const double coefficients[] = {-0.28340811, 0.07395907, 0.00019359, 1.76187114e-05};
    const OpenCvPose pose = pose_from_rodrigues({0, 0, 0}, {0, 0, 1}).value(); // rvec, tvec

    const CalibratedCamera camera =
        CalibratedCamera::create(lens, Distortion::opencv(coefficients), pose).value();
    // [/opencv]
    return camera;
}

void to_pixels_of(const CalibratedCamera& camera) {
    const std::vector<float> sweep = {0, 0, -9, 0.5F, 1.8F, -1, 1, 0.5F};
    // [visible]
    // x, y, z and reflectance, as a LiDAR gives them.
    const std::size_t count = sweep.size() / 4;
    const Positions points = Positions::interleaved(sweep.data(), count, 4 * sizeof(float));

    std::vector<float> u(count);
    std::vector<float> v(count);
    std::vector<float> z(count);
    std::vector<std::uint32_t> index(count);
    const std::size_t seen =
        project_visible(camera, points, {.x = u, .y = v, .depth = z, .index = index}).value();
    // [/visible]
    expect(seen == 1 && index[0] == 1, "one point is in the picture");
    expect(about(u[0], 690.2414) && about(v[0], 69.5458) && z[0] == 2, "it has OpenCV's pixel");

    // [unproject]
    std::vector<float> world(3 * seen);
    unproject(camera, Positions::planar(u, v, z).slice(0, seen), Points::packed(world.data(), seen))
        .value();
    // [/unproject]
    expect(about(world[0], 1.8) && about(world[2], 1), "the point comes back");
}

/// The fields of ROS 2's sensor_msgs/CameraInfo that matter here.
struct CameraInfo {
    std::uint32_t width, height;
    std::string distortion_model;
    std::vector<double> d;
    std::array<double, 9> k;
};

// [ros]
Result<CalibratedCamera> raw_camera(const CameraInfo& info, const OpenCvPose& pose) {
    const PinholeLens lens = {.fx = info.k[0],
                              .fy = info.k[4],
                              .cx = info.k[2],
                              .cy = info.k[5],
                              .skew = info.k[1],
                              .width = static_cast<double>(info.width),
                              .height = static_cast<double>(info.height)};
    if (info.distortion_model == "equidistant") {
        return CalibratedCamera::create(lens, Distortion::fisheye(info.d), pose);
    }
    // "plumb_bob" or "rational_polynomial".
    return CalibratedCamera::create(
        lens, info.d.empty() ? Distortion::none() : Distortion::opencv(info.d), pose);
}
// [/ros]

void from_ros() {
    // The fisheye of the TUM-VI data set.
    const CameraInfo info = {512,
                             512,
                             "equidistant",
                             {0.003482389402, 0.000715034845, -0.002053236141, 0.000202936736},
                             {190.978477, 0, 254.931706, 0, 190.973307, 256.897442, 0, 0, 1}};
    const CalibratedCamera fisheye = raw_camera(info, {}).value();
    // [distance]
    const CalibratedCamera ranging = fisheye.with_depth_measure(DepthMeasure::distance).value();
    // [/distance]
    float point[] = {1, 1, -0.1F};
    ranging.project(Positions::packed(point, 1), ScreenPoints::packed(point, 1)).value();
    expect(about(point[0], 473.2885) && about(point[2], 1.4177), "a fisheye sees past 180 degrees");
}

// [kitti]
Result<CalibratedCamera> kitti_camera(const double (&p2)[12], const double (&r0_rect)[9],
                                      const double (&tr_velo_to_cam)[12]) {
    const auto padded = [](std::span<const double> values) {
        const std::size_t columns = values.size() / 3;
        Mat4 matrix = Mat4::identity();
        for (std::size_t i = 0; i < values.size(); ++i) {
            matrix(i / columns, i % columns) = values[i];
        }
        return matrix;
    };
    const Mat4 product = padded(p2) * padded(r0_rect) * padded(tr_velo_to_cam);

    ProjectionMatrix projection = {.width = 1242, .height = 375}; // Of the frame's own picture.
    std::copy_n(transpose(product).data(), 12, projection.values);
    return CalibratedCamera::from_projection(projection);
}
// [/kitti]

void from_kitti() {
    const CalibratedCamera camera =
        kitti_camera({721.5377, 0, 609.5593, 44.85728, 0, 721.5377, 172.854, 0.2163791, 0, 0, 1,
                      0.002745884},
                     {1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, -1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0})
            .value();
    float point[] = {10, -2, -1};
    camera.project(Positions::packed(point, 1), ScreenPoints::packed(point, 1)).value();
    expect(about(point[0], 758.1444) && about(point[2], 10.00275), "KITTI's matrices give pixels");
}

void depth_frames(const CalibratedCamera& camera) {
    constexpr std::size_t width = 752;
    constexpr std::size_t height = 480;
    std::vector<std::uint16_t> millimetres(width * height);
    millimetres[248 * width + 367] = 3140;
    const OpenCvPose pose = {};

    // [depth]
    DepthUnprojector unprojector = DepthUnprojector::create(camera).value();
    std::vector<float> cloud(3 * width * height);
    const Points out = Points::packed(cloud.data(), width * height);

    // For each frame:
    const auto image = SensorDepth::of_uint16(millimetres.data(), width, height, 0.001);
    unprojector.set_pose(pose).value();
    unprojector.unproject(image, out).value();                                  // NaN at holes,
    const std::size_t kept = unprojector.unproject_valid(image, {out}).value(); // or without them.
    // [/depth]
    expect(kept == 1 && about(cloud[2], 3.14), "depths come out in metres");
}

void undistort(const CalibratedCamera& camera) {
    // [maps]
    const CalibratedCamera straight =
        CalibratedCamera::create(camera.lens(), Distortion::none(), camera.pose()).value();
    std::vector<float> map_x(std::size_t{752} * 480);
    std::vector<float> map_y(map_x.size());
    remap_maps(camera, straight, {map_x, map_y}).value();
    // [/maps]
    expect(map_x[0] > 50 && map_y[0] > 30, "barrel distortion pulls the corners in");
}

} // namespace

int main() {
    const CalibratedCamera camera = from_opencv();
    to_pixels_of(camera);
    from_ros();
    from_kitti();
    depth_frames(camera);
    undistort(camera);
}
