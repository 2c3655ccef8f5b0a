// The code of docs/vision.md.
#include "expect.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>
#include <frusta/frusta.hpp>

#include <algorithm>
#include <array>
#include <cmath>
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

    std::vector<float> world(3 * seen);
    unproject(camera, Positions::planar(u, v, z).slice(0, seen), Points::packed(world.data(), seen))
        .value();
    // [/visible]
    expect(seen == 1 && index[0] == 1, "one point is in the picture");
    expect(about(u[0], 690.2414) && about(v[0], 69.5458) && z[0] == 2, "it has OpenCV's pixel");
    expect(about(world[0], 1.8) && about(world[2], 1), "the point comes back");

    const CalibratedCamera surveyed = camera.with_pose({.translation = {0, -5411730.7, 0}}).value();
    std::vector<double> on_map(3 * seen);
    unproject(surveyed, Positions::planar(u, v, z).slice(0, seen),
              DoublePoints::packed(on_map.data(), seen))
        .value();
    expect(std::abs(on_map[1] - 5411729.7) < 1e-5, "map coordinates keep their millimetres");
}

/// A 3x3 or 3x4 matrix, row by row, as a 4x4 one.
Mat4 padded(std::span<const double> values) {
    const std::size_t columns = values.size() / 3;
    Mat4 matrix = Mat4::identity();
    for (std::size_t i = 0; i < values.size(); ++i) {
        matrix(i / columns, i % columns) = values[i];
    }
    return matrix;
}

void from_colmap() {
    // [colmap]
    // COLMAP writes a quaternion's w first.
    const Mat4 turn = rotation(Quaternion{.x = 0, .y = 0, .z = 1, .w = 1}).value();
    const OpenCvPose pose = pose_from_matrix(translation({0, 0, 2}) * turn).value();
    const CalibratedCamera camera =
        CalibratedCamera::from_colmap("SIMPLE_RADIAL", 640, 480, {500, 320, 240, 0.1}, pose)
            .value();
    // [/colmap]
    float point[] = {0, -1, 0};
    camera.project(Positions::packed(point, 1), ScreenPoints::packed(point, 1)).value();
    expect(about(point[0], 576.25) && about(point[1], 240), "COLMAP's line gives its pixels");
}

void from_kalibr() {
    // [kalibr]
    // camera_model: ds, whose intrinsics are xi, alpha, fx, fy, cx and cy.
    const PinholeLens lens = {
        .fx = 200, .fy = 200, .cx = 256, .cy = 250, .width = 512, .height = 512};
    const double t_cam_imu[] = {1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const OpenCvPose pose = pose_from_matrix(Mat4::from_row_major(t_cam_imu)).value();
    const CalibratedCamera camera =
        CalibratedCamera::create(lens, Distortion::double_sphere(-0.2, 0.6), pose).value();
    // [/kalibr]
    float point[] = {2, 0, 4};
    camera.project(Positions::packed(point, 1), ScreenPoints::packed(point, 1)).value();
    expect(about(point[0], 416.1886), "Kalibr's entry gives its pixels");
}

void change(const CalibratedCamera& camera) {
    // [warped]
    const CalibratedCamera flipped = camera.warped({-1, 0, 751, 0, 1, 0}, 752, 480).value();
    // [/warped]
    // [shutter]
    const RollingShutter shutter = {
        .velocity = {20, 0, 0}, .angular_velocity = {0, 0.1, 0}, .readout_time = 0.03};
    const CalibratedCamera moving = camera.with_rolling_shutter(shutter).value();
    // [/shutter]
    const auto x_in = [](const CalibratedCamera& which) {
        float point[] = {0, 1, 2};
        which.project(Positions::packed(point, 1), ScreenPoints::packed(point, 1)).value();
        return point[0];
    };
    expect(about(x_in(flipped), 751 - x_in(camera)), "a flipped image has flipped pixels");
    expect(x_in(moving) < x_in(camera) - 20, "the lower rows are seen from farther right");
}

/// The fields of ROS 2's sensor_msgs/CameraInfo that matter here.
struct CameraInfo {
    std::uint32_t width = 0, height = 0;
    std::string distortion_model = {};
    std::vector<double> d = {};
    std::array<double, 9> k = {};
    std::array<double, 9> r = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    std::array<double, 12> p = {};
    std::uint32_t binning_x = 0, binning_y = 0;
    struct {
        std::uint32_t x_offset = 0, y_offset = 0, height = 0, width = 0;
    } roi = {};
};

Result<CalibratedCamera> ros_camera(const CameraInfo& info, const OpenCvPose& pose,
                                    bool rectified) {
    const std::span<const double> k = rectified ? std::span<const double>(info.p) : info.k;
    const std::size_t row = k.size() / 3;
    const PinholeLens lens = {
        k[0], k[row + 1], k[2], k[row + 2], k[1], 1.0 * info.width, 1.0 * info.height};
    Distortion distortion;
    Mat4 extrinsics = translation(pose.translation) * padded(pose.rotation);
    if (rectified) { // It stands where the raw camera does, turned by `r`.
        extrinsics = padded(info.r) * extrinsics;
    } else if (info.distortion_model == "equidistant") {
        distortion = Distortion::fisheye(info.d);
    } else if (!info.d.empty()) { // "plumb_bob" or "rational_polynomial".
        distortion = Distortion::opencv(info.d);
    }
    const Result<OpenCvPose> turned = pose_from_matrix(extrinsics);
    const Result<CalibratedCamera> whole =
        turned ? CalibratedCamera::create(lens, distortion, *turned) : turned.error();

    // The image is delivered cut to its region, and then binned.
    const auto& roi = info.roi;
    const double across = std::max(info.binning_x, 1U);
    const double down = std::max(info.binning_y, 1U);
    return whole ? whole->warped(
                       {1 / across, 0, roi.x_offset / -across, 0, 1 / down, roi.y_offset / -down},
                       std::floor((roi.width != 0 ? roi.width : info.width) / across),
                       std::floor((roi.height != 0 ? roi.height : info.height) / down))
                 : whole;
}

void rectify_for_ros() {
    const double sine = std::sin(radians(2));
    const double cosine = std::cos(radians(2));
    const CameraInfo info = {.width = 1280,
                             .height = 720,
                             .k = {900, 0, 640, 0, 900, 360, 0, 0, 1},
                             .r = {cosine, 0, sine, 0, 1, 0, -sine, 0, cosine},
                             .p = {800, 0, 600, -96, 0, 800, 340, 0, 0, 0, 1, 0},
                             .binning_x = 2,
                             .binning_y = 2,
                             .roi = {100, 40, 600, 1000}};
    const OpenCvPose pose = pose_from_rodrigues({0.1, 0.2, 0.3}, {1, 2, 3}).value();
    const CalibratedCamera raw = ros_camera(info, pose, false).value();
    const CalibratedCamera rectified = ros_camera(info, pose, true).value();
    expect(raw.lens().cx == 270 && raw.lens().cy == 160 && raw.lens().width == 500,
           "the centre is binned as ROS bins it");
    float pixel[] = {270, 160};
    map_pixels(raw, rectified, PixelList::packed(pixel, 1), MappedPixels::packed(pixel, 1)).value();
    expect(about(pixel[0], 250 + 400 * sine / cosine) && about(pixel[1], 150), "r turns the axis");
    expect(about(rectified.position().x, raw.position().x), "the camera stays where it is");
}

void from_ros() {
    // The fisheye of the TUM-VI data set.
    const CameraInfo info = {512,
                             512,
                             "equidistant",
                             {0.003482389402, 0.000715034845, -0.002053236141, 0.000202936736},
                             {190.978477, 0, 254.931706, 0, 190.973307, 256.897442, 0, 0, 1}};
    const CalibratedCamera fisheye = ros_camera(info, {}, false).value();
    const CalibratedCamera ranging = fisheye.with_depth_measure(DepthMeasure::distance).value();
    float point[] = {1, 1, -0.1F};
    ranging.project(Positions::packed(point, 1), ScreenPoints::packed(point, 1)).value();
    expect(about(point[0], 473.2885) && about(point[2], 1.4177), "a fisheye sees past 180 degrees");
}

Result<CalibratedCamera> kitti_camera(const double (&p2)[12], const double (&r0_rect)[9],
                                      const double (&tr_velo_to_cam)[12]) {
    const Mat4 product = padded(p2) * padded(r0_rect) * padded(tr_velo_to_cam);

    ProjectionMatrix projection = {.width = 1242, .height = 375}; // Of the frame's own picture.
    std::copy_n(transpose(product).data(), 12, projection.values);
    return CalibratedCamera::from_projection(projection);
}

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
    change(camera);
    from_colmap();
    from_kalibr();
    from_ros();
    rectify_for_ros();
    from_kitti();
    depth_frames(camera);
    undistort(camera);
}
