// Panoramas and range images, above all at the seam and at the poles.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/draw_triangles.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/register_depth.hpp>

#include <numbers>

namespace frusta::test {
namespace {

constexpr double straight_angle = std::numbers::pi;

/// In a panorama's frame.
Vec3 toward(double azimuth, double elevation, double distance = 1) {
    const double level = distance * std::cos(elevation);
    return {level * std::sin(azimuth), -distance * std::sin(elevation), level * std::cos(azimuth)};
}

std::vector<Vec3> points_all_round(std::size_t count) {
    Random random(3);
    std::vector<Vec3> points(count);
    for (Vec3& p : points) {
        p = toward(random.between(-4, 4), std::asin(random.between(-1, 1)), random.between(1, 50));
    }
    return points;
}

CalibratedCamera small_panorama(const OpenCvPose& pose = {}) {
    return CalibratedCamera::panorama({96, 48}, pose).value();
}

/// The same picture with its seam down the middle, and then turned on its side.
std::array<CalibratedCamera, 3> with_other_seams(const CalibratedCamera& camera) {
    return {camera, *camera.cropped(48, 0, 96, 48), *camera.warped({0, 1, 0, -1, 0, 95}, 48, 96)};
}

std::size_t columns_of(const CalibratedCamera& camera) {
    return static_cast<std::size_t>(camera.lens().width);
}

PointImage image_for(const CalibratedCamera& camera) {
    return PointImage::create(columns_of(camera), static_cast<std::size_t>(camera.lens().height))
        .value();
}

/// What a camera within the cube from -2 to 2 measures at each pixel.
std::vector<float> depths_in_room(const CalibratedCamera& camera) {
    std::vector<float> x;
    std::vector<float> y;
    for (int row = 0; row < camera.lens().height; ++row) {
        for (int column = 0; column < camera.lens().width; ++column) {
            x.push_back(static_cast<float>(column));
            y.push_back(static_cast<float>(row));
        }
    }
    std::vector<float> rays(3 * x.size());
    pixel_rays(camera, {x, y}, Points::packed(rays.data(), x.size())).value();
    const double eye[] = {camera.position().x, camera.position().y, camera.position().z};
    std::vector<float> depths(x.size(), 100);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const double to_wall = std::abs((std::copysign(2, rays[i]) - eye[i % 3]) / rays[i]);
        depths[i / 3] = static_cast<float>(std::min(double{depths[i / 3]}, to_wall));
    }
    return depths;
}

double worst_share(const std::vector<float>& found, const std::vector<float>& wanted) {
    double worst = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        worst = worst_of({worst, std::abs(double{found[i]} / wanted[i] - 1)});
    }
    return worst;
}

TEST_CASE("spherical cameras have the pixels of their angles, and find their way back") {
    const std::vector<Vec3> points = points_all_round(repetitions(4000));
    const SphericalImage images[] = {{8192, 4096},
                                     {2048, 64, -0.43, 0.05},
                                     {1800, 128, -0.4, 0.4, 0, 2 * straight_angle},
                                     {900, 300, -1, 0.2, 2, 4.5}};
    on_every_backend([&](const Options& options) {
        for (std::size_t i = 0; i < 2 * std::size(images); ++i) {
            INFO("camera ", i);
            const SphericalImage& image = images[i / 2];
            const bool is_lidar = i % 2 != 0;
            const CalibratedCamera camera =
                (is_lidar ? CalibratedCamera::range_image : CalibratedCamera::panorama)(image, {},
                                                                                        options)
                    .value();
            const std::vector<Imaged> imaged = project_each(camera, positions_of(points));
            const double span = image.max_azimuth - image.min_azimuth;
            std::size_t seen = 0;
            std::size_t misjudged = 0;
            double worst = 0;
            double worst_way_back = 0;
            for (std::size_t k = 0; k < points.size(); ++k) {
                const Vec3& p = points[k];
                const double distance = std::hypot(p.x, p.y, p.z);
                const double from_middle =
                    std::remainder((is_lidar ? std::atan2(p.y, p.x) : std::atan2(p.x, p.z)) -
                                       image.min_azimuth - span / 2,
                                   2 * straight_angle);
                const double elevation = std::asin((is_lidar ? p.z : -p.y) / distance);
                const Pixel exact = {
                    (0.5 + (is_lidar ? -from_middle : from_middle) / span) * image.width - 0.5,
                    (image.max_elevation - elevation) /
                            (image.max_elevation - image.min_elevation) * image.height -
                        0.5};
                const double inset = inset_of(camera.lens(), exact);
                misjudged += (imaged[k].flags == 0 ? inset < -0.002 : inset > 0.002) ? 1 : 0;
                if (imaged[k].flags == 0) {
                    ++seen;
                    worst =
                        worst_of({worst, std::hypot(imaged[k].x - exact.x, imaged[k].y - exact.y)});
                    float back[] = {imaged[k].x, imaged[k].y, imaged[k].depth};
                    unproject(camera, Positions::packed(back, 1), Points::packed(back, 1)).value();
                    const double miss = std::hypot(back[0] - p.x, back[1] - p.y, back[2] - p.z);
                    worst_way_back = worst_of({worst_way_back, miss / distance});
                }
            }
            CHECK(misjudged == 0);
            CHECK(worst < 0.002);
            CHECK(worst_way_back < 1.5e-6);
            CHECK(seen > points.size() / 10);
            CHECK(count_visible(camera, positions_of(points)).value() == seen);
        }
    });
}

TEST_CASE("a whole panorama loses no point on its seam or at a pole") {
    const std::vector<Vec3> points = {{0, 0, -1},    {-0.0, 0, -1}, {1e-9, 0, -1}, {-1e-9, 0, -1},
                                      {0, 1, 0},     {0, -1, 0},    {0, 1, -1e-9}, {0, 0, 1},
                                      {-1e-9, 1, 1}, {1e-7, 3, -1}, {-1, 0, 0},    {0, 1e-30, 0}};
    on_every_backend([&](const Options& options) {
        for (int width = 2; width < 9000; width += 1 + width / 3) {
            for (const PixelCenter center : {PixelCenter::integer, PixelCenter::half}) {
                INFO("width ", width);
                const double side = width;
                const CalibratedCamera camera = *CalibratedCamera::panorama(
                    {.width = side, .height = side + 1, .pixel_center = center}, {}, options);
                for (const CalibratedCamera& changed :
                     {camera, *camera.cropped(side / 2, 0, side, side + 1),
                      *camera.warped({0, 1, 0, -1, 0, side - 1}, side + 1, side)}) {
                    CHECK(count_visible(changed, positions_of(points)).value() == points.size());
                }
            }
        }
    });
}

TEST_CASE("spans that are no spans are refused") {
    for (const SphericalImage& bad :
         {SphericalImage{64, 8, -25, 3}, SphericalImage{64, 8, 0.1, -0.4},
          SphericalImage{64, 8, -1, 1, -4, 4}, SphericalImage{64, 8, -1, std::nan("")}}) {
        CHECK(CalibratedCamera::range_image(bad).error() == Error::invalid_angle_span);
    }
    CHECK(CalibratedCamera::panorama({}).error() == Error::invalid_image_size);
}

TEST_CASE("a square goes on across the seam") {
    const std::vector<Vec3> behind = {toward(3.13, 0.01, 4)};
    for (const CalibratedCamera& camera : with_other_seams(small_panorama())) {
        for (const DrawOptions& how : {DrawOptions{.size_in_pixels = 5},
                                       DrawOptions{.size_in_world = 5 * 4 * straight_angle / 48}}) {
            PointImage image = image_for(camera);
            draw_points(camera, positions_of(behind), image, how).value();
            CHECK(Picture(image).lit() == 25);
        }
    }
    const CalibratedCamera padded = *small_panorama().cropped(-4, 0, 104, 48);
    CHECK(picture_of(padded, positions_of(behind), 104, 48).lit() == 2);
}

TEST_CASE("an even cloud of sized points covers the poles too, baked or not") {
    std::vector<Vec3> ball;
    ball.reserve(1500);
    for (int i = 0; i < 1500; ++i) { // A Fibonacci lattice, whose points are 0.09 apart.
        ball.push_back(toward(2.399963 * i, std::asin((i + 0.5) / 750 - 1)));
    }
    const BakedStore baked = BakedStore::create(positions_of(ball)).value();
    for (const CalibratedCamera& camera : with_other_seams(small_panorama())) {
        for (const CloudRef& cloud : {CloudRef(positions_of(ball)), CloudRef(baked)}) {
            PointImage image = image_for(camera);
            draw_points(camera, cloud, image, {.size_in_world = 0.15}).value();
            CHECK(Picture(image).lit() == 96 * 48);
        }
    }
}

TEST_CASE("a point hides its neighbour across the seam") {
    const std::vector<Vec3> pair = {toward(3.13, 0.01, 1), toward(-3.13, 0.01, 30)};
    for (const CalibratedCamera& camera : with_other_seams(small_panorama())) {
        PointImage image = image_for(camera);
        draw_points(camera, positions_of(pair), image).value();
        CHECK(find_hidden(camera, positions_of(pair), image, {}, {.tolerance = 1, .radius = 1})
                  .value() == 1);
        CHECK(find_hidden(camera, positions_of(pair), image, {}, {.tolerance = 1, .radius = 0})
                  .value() == 0);
    }
}

TEST_CASE("the walls of a room do not hide themselves, at the poles or anywhere") {
    Random random(8);
    std::vector<Vec3> walls = points_all_round(repetitions(20000));
    for (Vec3& p : walls) {
        const double scale = 2 / std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)});
        p = {p.x * scale, p.y * scale, p.z * scale};
    }
    const CalibratedCamera camera = small_panorama(random_pose(random, 0.6));
    for (const double size : {0.0, 0.3}) {
        PointImage image = image_for(camera);
        draw_points(camera, positions_of(walls), image, {.size_in_world = size}).value();
        CHECK(find_hidden(camera, positions_of(walls), image, {}).value() == 0);
    }
}

TEST_CASE("nor does a steep slope at a pole, though it hides what lies behind it") {
    Random random(9);
    std::vector<Vec3> slope(6000);
    for (Vec3& p : slope) {
        const double along = random.between(-0.3, 0.3);
        p = {along, 2 + 3 * along, random.between(-0.6, 0.6)};
    }
    const std::vector<Vec3> behind = {{0, 8, 0}, {0.1, 8, 0.5}, {-0.3, 8, -1.5}};
    const CalibratedCamera camera = CalibratedCamera::panorama({512, 256}).value();
    PointImage image = image_for(camera);
    draw_points(camera, positions_of(slope), image, {.size_in_world = 0.1}).value();
    CHECK(find_hidden(camera, positions_of(slope), image, {}).value() == 0);
    CHECK(find_hidden(camera, positions_of(behind), image, {}).value() == behind.size());
}

TEST_CASE("triangles fill a panorama and a range image, and their weights give the point") {
    std::vector<float> corners;
    corners.reserve(24);
    for (int i = 0; i < 24; ++i) {
        corners.push_back((i / 3 >> i % 3 & 1) != 0 ? 2.0f : -2.0f);
    }
    const std::uint16_t indices[] = {0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7};
    const Mesh room = {Positions::packed(corners.data(), 8), indices};
    std::vector<float> scratch(scratch_size(room));
    Random random(4);
    const OpenCvPose pose = random_pose(random, 0.8);
    for (const CalibratedCamera& camera :
         {small_panorama(pose), *CalibratedCamera::range_image({96, 16, -0.5, 0.2}, pose)}) {
        PointImage image = image_for(camera);
        draw_triangles(camera, room, scratch, image).value();
        const Picture drawn(image);
        CHECK(worst_share(drawn.depth, depths_in_room(camera)) < 1e-5);

        std::vector<std::vector<float>> weights(3, drawn.depth);
        triangle_weights(camera, room, image, {{weights[0], weights[1], weights[2]}}).value();
        std::vector<float> distances;
        for (std::size_t i = 0; i < drawn.index.size(); ++i) {
            Vec3 p;
            for (std::size_t k = 0; k < 3; ++k) {
                const float* const corner =
                    &corners[std::size_t{3} * indices[std::size_t{3} * drawn.index[i] + k]];
                p = {p.x + weights[k][i] * corner[0], p.y + weights[k][i] * corner[1],
                     p.z + weights[k][i] * corner[2]};
            }
            p = seen_from(pose, p);
            distances.push_back(static_cast<float>(std::hypot(p.x, p.y, p.z)));
        }
        CHECK(worst_share(distances, drawn.depth) < 1e-5);
    }
}

TEST_CASE("one panorama's depths register to another's without a hole") {
    Random random(6);
    const auto check = [](const CalibratedCamera& sensor, const CalibratedCamera& camera) {
        const std::vector<float> measured = depths_in_room(sensor);
        const std::size_t width = columns_of(sensor);
        PointImage image = image_for(camera);
        register_depth(DepthUnprojector::create(sensor).value(),
                       SensorDepth::of_floats(measured.data(), width, measured.size() / width),
                       camera, image, {.roughness = 0.1})
            .value();
        // In a corner of the room, depth changes by a tenth across one of the sensor's pixels.
        CHECK(worst_share(Picture(image).depth, depths_in_room(camera)) < 0.1);
    };
    for (const CalibratedCamera& sensor :
         with_other_seams(small_panorama({.translation = {0.7, 0.3, 0.1}}))) {
        check(sensor, *sensor.resized(150, 130)); // The corners of its patches lie on the poles.
        for (const CalibratedCamera& camera :
             with_other_seams(small_panorama(random_pose(random, 0.4)))) {
            check(sensor, camera);
        }
    }
    // A close look at the sensor's own seam, where that lies on a slanting wall.
    const CalibratedCamera turned = small_panorama({{0.8, 0, 0.6, 0, 1, 0, -0.6, 0, 0.8}, {}});
    for (const double aside : {-1.0, 1.0}) {
        check(turned, *CalibratedCamera::panorama({1000, 4, -0.1, 0.1, 2, 3.1},
                                                  {.translation = {aside, 0, 0}}));
    }
}

} // namespace
} // namespace frusta::test
