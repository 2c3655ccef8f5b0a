// Registering depth images, against the rays of the other camera.
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/register_depth.hpp>

#include <cmath>

namespace frusta::test {
namespace {

/// Looks along z from `position`, rolled about its axis. It spans `width / focal` radians.
CalibratedCamera rig_camera(double width, double height, double focal,
                            const Distortion& distortion = {}, const Vec3& position = {},
                            double roll = 0) {
    const double c = std::cos(roll);
    const double s = std::sin(roll);
    const OpenCvPose pose = {
        {c, s, 0, -s, c, 0, 0, 0, 1},
        {-c * position.x - s * position.y, s * position.x - c * position.y, -position.z}};
    const PinholeLens lens = {focal, focal, (width - 1) / 2, (height - 1) / 2, 0, width, height};
    return CalibratedCamera::create(lens, distortion, pose).value();
}

std::size_t columns_of(const CalibratedCamera& camera) {
    return static_cast<std::size_t>(camera.lens().width);
}

std::size_t rows_of(const CalibratedCamera& camera) {
    return static_cast<std::size_t>(camera.lens().height);
}

SensorDepth as_image(const CalibratedCamera& camera, const std::vector<float>& depths) {
    return SensorDepth::of_floats(depths.data(), columns_of(camera), rows_of(camera));
}

/// The points of a depth image.
Cloud lifted(const CalibratedCamera& camera, const std::vector<float>& depths) {
    Cloud cloud = {std::vector<float>(3 * depths.size())};
    DepthUnprojector::create(camera)
        ->unproject(as_image(camera, depths), Points::packed(cloud.floats.data(), depths.size()))
        .value();
    return cloud;
}

/// The plane z = `z` + `per_x` x + `per_y` y.
struct Wall {
    double z, per_x = 0, per_y = 0;

    std::vector<float> seen_by(const CalibratedCamera& camera) const {
        std::vector<float> depths(columns_of(camera) * rows_of(camera), 1);
        const Cloud at_one = lifted(camera, depths);
        const auto gap = [&](const Vec3& p) { return z + per_x * p.x + per_y * p.y - p.z; };
        for (std::size_t i = 0; i < depths.size(); ++i) {
            const double from = gap(camera.position());
            depths[i] = static_cast<float>(from / (from - gap(at_one[i])));
        }
        return depths;
    }
};

Picture registered(const CalibratedCamera& sensor, const std::vector<float>& depths,
                   const CalibratedCamera& camera, const RegisterOptions& options = {}) {
    PointImage image = PointImage::create(columns_of(camera), rows_of(camera)).value();
    register_depth(*DepthUnprojector::create(sensor), as_image(sensor, depths), camera, image,
                   options)
        .value();
    return Picture(image);
}

/// Every pixel whose point of the wall the sensor sees has its depth, and no other has any.
void check_wall(const CalibratedCamera& sensor, const CalibratedCamera& camera, const Wall& wall,
                double tolerance) {
    const Picture picture = registered(sensor, wall.seen_by(sensor), camera);
    const std::vector<float> expected = wall.seen_by(camera);
    const Cloud points = lifted(camera, expected);
    const PointList within(
        *sensor.cropped(0.1, 0.1, sensor.lens().width - 0.2, sensor.lens().height - 0.2),
        points.positions());
    REQUIRE(within.size() > 100);
    std::size_t wrong = 0;
    for (const std::uint32_t i : within.index) {
        wrong += std::abs(picture.depth[i] / expected[i] - 1) < tolerance ? 0U : 1U;
    }
    CHECK(wrong == 0);
    CHECK(picture.lit() <= count_visible(sensor, points.positions(), {0.1}).value());
}

TEST_CASE("a wall has no holes and its true depths, at any roll, slope and ratio of resolutions") {
    Random random(181);
    const Distortion lenses[] = {Distortion::none(),
                                 Distortion::opencv({-0.28, 0.07, 0.002, -0.001}),
                                 Distortion::fisheye({0.03, 0.01, 0, 0})};
    for (std::size_t round = 0; round < repetitions(48); ++round) {
        const double ratio = random.pick({0.4, 1.0, 1.3, 3.7});
        const std::size_t from = random.below(3);
        const std::size_t to = random.below(3);
        const Wall wall = {2, random.pick({0.0, 0.3, -1.0}), random.pick({0.0, 0.5})};
        INFO("round ", round, ", lenses ", from, " and ", to);
        const Vec3 position = {random.between(-0.2, 0.2), random.between(-0.1, 0.1),
                               random.between(-0.1, 0.1)};
        const CalibratedCamera camera =
            rig_camera(std::floor(80 * ratio), std::floor(60 * ratio), 95 * ratio, lenses[to],
                       position, random.between(-3.2, 3.2))
                .with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}))
                .value();
        const CalibratedCamera sensor =
            rig_camera(70, 50, 100, lenses[from])
                .with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}))
                .value();
        check_wall(sensor, camera, wall, 3e-4);
    }
    check_wall(rig_camera(8, 8, 10), rig_camera(200, 200, 220, {}, {0.1, 0, 0}, 0.7),
               {2, 0.4, -0.2}, 1e-5);
}

TEST_CASE("so has a floor up to its horizon, and a wall through a fisheye past 180 degrees") {
    const CalibratedCamera sensor = rig_camera(40, 60, 100).cropped(0, 32, 40, 28).value();
    check_wall(sensor, rig_camera(100, 150, 200, {}, {0.3, -0.8, 0}), {-1e6, 0, 1e6}, 1e-3);
    const Distortion fisheye = Distortion::fisheye({0, 0, 0, 0});
    check_wall(rig_camera(64, 64, 40), rig_camera(150, 150, 40, fisheye, {0.1, 0, 1.5}), {2}, 3e-3);

    // What is straight behind a fisheye lies all around its picture, and not across it.
    const CalibratedCamera narrow = rig_camera(31, 31, 100);
    CHECK(registered(narrow, Wall{2}.seen_by(narrow), rig_camera(90, 90, 25, fisheye, {0, 0, 4}))
              .lit() == 0);
}

TEST_CASE("a ring of either lens leaves no hole") {
    const std::vector<float> wall(10000, 2);
    for (const double zero : {3.9999, 4.0001}) {
        const Distortion ringed = Distortion::opencv({0.1 - zero, -0.1 * zero, 0, 0, 0, -4, 0, 0});
        for (const Distortion& first : {ringed, Distortion::none()}) {
            for (const Distortion& second : {ringed, Distortion::none()}) {
                const Picture picture = registered(rig_camera(100, 100, 65, first), wall,
                                                   rig_camera(150, 150, 120, second, {0.05, 0, 0}));
                CHECK(std::count(picture.depth.begin(), picture.depth.end(), close_to(2)) ==
                      150 * 150);
            }
        }
    }
}

TEST_CASE("a camera in the sensor's place sees every pixel as it was, lone ones too") {
    Random random(182);
    const CalibratedCamera sensor = rig_camera(45, 35, 60);
    std::vector<float> depths(std::size_t{45} * 35);
    for (float& depth : depths) {
        depth = random.one_in(4) ? 0 : static_cast<float>(random.between(1, 9));
    }
    const Picture picture = registered(sensor, depths, sensor, {.first_index = 7});
    for (std::size_t i = 0; i < depths.size(); ++i) {
        CHECK(picture.index[i] == (depths[i] != 0 ? i + 7 : PointImage::no_point));
        CHECK((depths[i] == 0 || picture.depth[i] == close_to(depths[i], 1e-5)));
    }
}

TEST_CASE("no skin joins a post to the wall behind it") {
    const CalibratedCamera sensor = rig_camera(80, 20, 200);
    for (const double baseline : {0.0, 0.002, 0.1}) {
        for (const float wall : {1.1F, 4.0F}) {
            for (const std::size_t width : {1U, 10U}) {
                std::vector<float> depths(std::size_t{80} * 20, wall);
                for (std::size_t row = 0; row < 20; ++row) {
                    std::fill_n(&depths[row * 80 + 40], width, 1.0F);
                }
                const Picture picture =
                    registered(sensor, depths, rig_camera(240, 3, 600, {}, {baseline, 0, 0}));
                const auto columns_at = [&](double depth) {
                    return std::count(picture.depth.begin(), picture.depth.begin() + 240,
                                      close_to(depth, 1e-5));
                };
                INFO(baseline, ", ", wall, ", ", width);
                CHECK(columns_at(1) == 3 * width);
                CHECK(static_cast<std::size_t>(3 * (columns_at(1) + columns_at(wall))) ==
                      picture.lit());
                // The sensor could not see the wall beside the post. A gap under its own pixel
                // closes.
                const double shadow = 600 * baseline * (1 - 1 / wall);
                const auto empty = std::count(picture.index.begin(), picture.index.begin() + 180,
                                              PointImage::no_point);
                const double gap =
                    shadow < 3 ? 0 : std::min(shadow, 3 * static_cast<double>(width));
                CHECK(std::abs(static_cast<double>(empty) - gap) < 1);
            }
        }
    }
}

TEST_CASE("a stray pixel in an edge stays where it was measured") {
    const CalibratedCamera sensor = rig_camera(40, 5, 40);
    std::vector<float> depths(200);
    for (std::size_t i = 0; i < 200; ++i) {
        depths[i] = i % 40 < 20 ? 1.0F : 2.0F;
        depths[i] = i % 40 == 20 ? 4.0F / 3 : depths[i];
    }
    const Picture picture = registered(sensor, depths, rig_camera(200, 5, 160, {}, {0.3, 0, 0}));
    for (std::size_t i = 0; i < 1000; ++i) {
        CHECK((picture.index[i] == PointImage::no_point ||
               picture.depth[i] == close_to(depths[picture.index[i]], 1e-5)));
    }
    CHECK(std::count(picture.index.begin(), picture.index.begin() + 150, PointImage::no_point) ==
          24);
}

TEST_CASE("noise opens no cracks, and the image is the same on threads and far from the origin") {
    Random random(183);
    const CalibratedCamera sensor = rig_camera(120, 100, 400);
    std::vector<float> depths = Wall{2, 0.5}.seen_by(sensor);
    for (float& depth : depths) {
        depth *= static_cast<float>(random.between(0.992, 1.008));
    }
    const CalibratedCamera camera = rig_camera(100, 100, 900, {}, {0.0625, 0, 0}, 0.5);
    const Picture picture = registered(sensor, depths, camera);
    CHECK(picture.lit() == 10000);
    CHECK(registered(*sensor.with_options({.parallel = dealing_threads(4)}), depths, camera) ==
          picture);

    const CalibratedCamera remote = rig_camera(120, 100, 400, {}, {5e5, 4e6, 0});
    CHECK(registered(remote, depths, rig_camera(100, 100, 900, {}, {5e5 + 0.0625, 4e6, 0})) ==
          registered(sensor, depths, rig_camera(100, 100, 900, {}, {0.0625, 0, 0})));
}

TEST_CASE("a surface rougher than the default needs only say so") {
    const CalibratedCamera sensor = rig_camera(40, 8, 400);
    std::vector<float> depths(320);
    for (std::size_t i = 0; i < 320; ++i) {
        depths[i] = i % 40 < 20 ? 1.0F : 1.04F;
    }
    const CalibratedCamera camera =
        rig_camera(40, 8, 400, {}, {0.25, 0, 0}).cropped(-90, 0, 16, 8).value();
    CHECK(registered(sensor, depths, camera).lit() == 12 * 8);
    CHECK(registered(sensor, depths, camera, {.roughness = 0.05}).lit() == 16 * 8);
}

TEST_CASE("each camera's limits leave depths out") {
    const auto limited = [](double z_near, double z_far) {
        return CalibratedCamera::create({9, 9, 1, 0, 0, 3, 1, z_near, z_far}).value();
    };
    constexpr std::uint32_t none = PointImage::no_point;
    CHECK(registered(limited(2, 0), {1, 3, 5}, limited(0, 0)).index ==
          std::vector<std::uint32_t>{none, 1, 2});
    CHECK(registered(limited(0, 0), {1, 3, 5}, limited(2, 4)).index ==
          std::vector<std::uint32_t>{none, 1, none});
}

TEST_CASE("a registration that is refused draws nothing") {
    const CalibratedCamera camera = rig_camera(4, 2, 5);
    const DepthUnprojector sensor = DepthUnprojector::create(camera).value();
    const std::vector<float> depths(8, 1);
    const SensorDepth depth = as_image(camera, depths);
    PointImage image = PointImage::create(4, 2).value();
    CHECK(register_depth(sensor, depth, rig_camera(2, 4, 5), image).error() ==
          Error::image_mismatch);
    CHECK(register_depth(sensor, SensorDepth::of_floats(depths.data(), 2, 4), camera, image)
              .error() == Error::image_mismatch);
    for (const double roughness : {-1.0, infinity, not_a_number}) {
        CHECK(register_depth(sensor, depth, camera, image, {roughness}).error() ==
              Error::invalid_tolerance);
    }
    CHECK(register_depth(sensor, depth, camera, image, {.first_index = UINT32_MAX - 7}).error() ==
          Error::too_many_elements);
    const Projector parallel =
        Projector::create(Mat4::identity(), Viewport::sized(4, 2), {}).value();
    draw_points(parallel, Positions(), image).value();
    CHECK(register_depth(sensor, depth, camera, image).error() == Error::depth_order_mismatch);
    CHECK(Picture(image).lit() == 0);
}

} // namespace
} // namespace frusta::test
