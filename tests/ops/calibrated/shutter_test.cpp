// Cameras that move during their exposure, against a solution in double.
#include "ops/calibrated/motions.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/register_depth.hpp>
#include <frusta/selection.hpp>

namespace frusta::test {
namespace {

/// In all directions from the camera, at distances from `nearest` to 30.
std::vector<Vec3> points_around(Random& random, const CalibratedCamera& camera, std::size_t count,
                                double nearest) {
    std::vector<Vec3> points;
    const Vec3& eye = camera.position();
    const double* const r = camera.pose().rotation;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 d =
            direction_at(random.between(0, random.pick({1.0, 1.0, 3.1})), random.between(0, 6.283));
        const double range = random.between(nearest, random.pick({2 * nearest, 30.0}));
        points.push_back({eye.x + range * (r[0] * d.x + r[3] * d.y + r[6] * d.z),
                          eye.y + range * (r[1] * d.x + r[4] * d.y + r[7] * d.z),
                          eye.z + range * (r[2] * d.x + r[5] * d.y + r[8] * d.z)});
    }
    return points;
}

double distance_between(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

TEST_CASE("a camera that moves sideways leans a post by its speed") {
    const CalibratedCamera still =
        CalibratedCamera::create({1000, 1000, 499.5, 499.5, 0, 1000, 1000}).value();
    RollingShutter shutter = {.velocity = {20, 0, 0}, .readout_time = 0.02};
    const auto x_at = [&](float y) {
        return project_one(still.with_rolling_shutter(shutter).value(), 0, y, 10).x;
    };
    CHECK(x_at(0) == close_to(499.5));
    CHECK(x_at(-4) == close_to(499.5 + 16));
    CHECK(x_at(4) == close_to(499.5 - 16));
    CHECK(x_at(40) == close_to(499.5 - 20)); // Beyond the image, time stands still.
    shutter.center_time = 0.01;
    CHECK(x_at(4) == close_to(499.5 - 36));
    shutter.readout_time = -0.02;
    CHECK(x_at(4) == close_to(499.5 - 4));

    // Turning to the right takes what is ahead to the left.
    shutter = {.angular_velocity = {0, 1, 0}, .center_time = 0.1};
    CHECK(x_at(0) == close_to(499.5 - 1000 * std::tan(0.1)));
    CHECK_FALSE(still.with_rolling_shutter({.velocity = {1, 0, 0}})->moves());
    CHECK_FALSE(still.with_rolling_shutter({.readout_time = 1})->moves());
}

TEST_CASE("a moving camera gives the pixels of the solution in double, and misses none") {
    on_every_backend([](const Options& options) {
        Random random(24);
        double worst = 0;
        std::size_t seen = 0;
        std::size_t missed = 0;
        for (std::size_t round = 0; round < repetitions(32); ++round) {
            const Calibration calibration =
                random.pick({euroc, tum_vi, kitti_raw, Calibration{kitti_raw.lens, {}}});
            const RollingShutter shutter = round == 0 ? driving : random_shutter(random);
            const CalibratedCamera still = calibration.camera(options, random_pose(random));
            const CalibratedCamera camera = still.with_rolling_shutter(shutter).value();
            const std::vector<Vec3> points = points_around(random, camera, 150, 2.5);
            const std::vector<Imaged> imaged = project_each(camera, positions_of(points));
            for (std::size_t i = 0; i < points.size(); ++i) {
                const Vec3 p = seen_from(camera.pose(), points[i]);
                const bool is_seen = imaged[i].flags == 0;
                // A pixel's own time shows whether it is right, and bisection whether one was
                // missed.
                const Vec3 then = exposed(calibration, shutter, p);
                const Pixel pixel = formula_pixel(calibration, then);
                const bool agrees =
                    distance_between(then, at_time(shutter,
                                                   exposure_time(calibration.lens, shutter, pixel),
                                                   p)) < 1e-6;
                if (is_seen) {
                    ++seen;
                    worst = worst_of({worst, std::abs(imaged[i].x - pixel.x),
                                      std::abs(imaged[i].y - pixel.y),
                                      100 * std::abs(imaged[i].depth - then.z)});
                } else if (agrees && inset_of(calibration.lens, pixel) > 0.01) {
                    missed += project_each(*still.with_pose({}), positions_of({then}))[0].flags == 0
                                  ? 1U
                                  : 0U;
                }
            }
        }
        CHECK(worst < 0.002);
        CHECK(missed == 0);
        CHECK(seen > 20 * repetitions(32));
    });
}

TEST_CASE("a point that is near enough to outrun the shutter has a true pixel or none") {
    Random random(2);
    const Calibration calibration = {euroc.lens, {}};
    std::size_t seen = 0;
    for (std::size_t round = 0; round < repetitions(32); ++round) {
        const RollingShutter shutter = random_shutter(random);
        const CalibratedCamera camera = *calibration.camera().with_rolling_shutter(shutter);
        const std::vector<Vec3> points = points_around(random, camera, 300, 0.2);
        const std::vector<Imaged> imaged = project_each(camera, positions_of(points));
        double worst = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (const Imaged& got = imaged[i]; got.flags == 0) {
                const double time = exposure_time(calibration.lens, shutter, {got.x, got.y});
                const Pixel pixel = formula_pixel(calibration, at_time(shutter, time, points[i]));
                worst = worst_of({worst, std::hypot(pixel.x - got.x, pixel.y - got.y)});
                ++seen;
            }
        }
        CHECK(worst < 0.02);
    }
    CHECK(seen > 50 * repetitions(32));
}

TEST_CASE("every call on points sees what a moving camera's project does") {
    Random random(5);
    for (const Calibration& calibration : {euroc, tum_vi}) {
        const CalibratedCamera camera =
            *calibration.camera({}, random_pose(random))
                 .resized(94, 60)
                 ->with_rolling_shutter({{40, 9, -30}, {3, -5, 2}, 0.04});
        const std::vector<Vec3> doubles = points_around(random, camera, 6000, 0.3);
        std::vector<float> floats;
        for (const Vec3& p : doubles) {
            floats.insert(floats.end(), {static_cast<float>(p.x), static_cast<float>(p.y),
                                         static_cast<float>(p.z)});
        }
        const Positions points = Positions::packed(floats.data(), doubles.size());
        const std::vector<Imaged> all = project_each(camera, points);
        const PointList visible(camera, points);
        const auto is_seen = [](const Imaged& each) { return each.flags == 0; };
        REQUIRE(visible.size() == static_cast<std::size_t>(std::ranges::count_if(all, is_seen)));
        const ScreenArea area = {10, 0, 50, 12};
        std::size_t in_area = 0;
        std::size_t different = 0;
        for (std::size_t i = 0; i < visible.size(); ++i) {
            const Imaged& each = all[visible.index[i]];
            different += each.x != visible.x[i] || each.y != visible.y[i] ? 1U : 0U;
            in_area += each.x >= 10 && each.x <= 50 && each.y >= 0 && each.y <= 12 ? 1U : 0U;
        }
        CHECK(different == 0);
        CHECK(in_area > 20);

        const BakedStore baked = BakedStore::create(points).value();
        CHECK(*count_selected(camera, area, points) == in_area);
        CHECK(*count_selected(camera, area, baked) == in_area);
        const Picture picture = picture_of(camera, points, 94, 60);
        CHECK(picture_of(camera, baked, 94, 60) == picture);
        for (std::size_t i = 0; i < picture.index.size(); ++i) {
            if (picture.index[i] != PointImage::no_point) {
                const Imaged& each = all[picture.index[i]];
                const long pixel = std::lround(each.y) * 94 + std::lround(each.x);
                different += static_cast<std::size_t>(pixel) != i ? 1U : 0U;
            }
        }
        CHECK(different == 0);
        CHECK(pick_point(camera, {visible.x[7], visible.y[7], 1e-3}, baked)->value().index ==
              visible.index[7]);
    }
}

TEST_CASE("the way back through a moving camera") {
    Random random(8);
    on_every_backend([&](const Options& options) {
        const Calibration calibration = random.pick({euroc, tum_vi});
        const CalibratedCamera camera = *calibration.camera(options, random_pose(random, 1e5))
                                             .with_rolling_shutter(random_shutter(random));
        const std::vector<Vec3> points = points_around(random, camera, 700, 2);
        const CalibratedCamera ranging = *camera.with_depth_measure(DepthMeasure::distance);
        const PointList seen(ranging, positions_of(points));
        std::vector<Vec3> back(seen.size());
        std::vector<float> rays(3 * seen.size());
        unproject(ranging, Positions::planar(seen.x, seen.y, seen.depth),
                  DoublePoints::packed(&back[0].x, back.size()))
            .value();
        pixel_rays(camera, {seen.x, seen.y}, Points::packed(rays.data(), seen.size())).value();
        double worst = 0;
        for (std::size_t i = 0; i < seen.size(); ++i) {
            const Vec3 start = camera.with_pose(*camera.pose_at(seen.x[i], seen.y[i]))->position();
            const double range = seen.depth[i];
            const Vec3 along = {start.x + range * rays[3 * i], start.y + range * rays[3 * i + 1],
                                start.z + range * rays[3 * i + 2]};
            const Vec3& point = points[seen.index[i]];
            worst = worst_of({worst, distance_between(back[i], point) / range,
                              distance_between(along, point) / range});
        }
        CHECK(seen.size() > 200);
        CHECK(worst < 4e-6);
    });
}

TEST_CASE("a moving camera's depth image comes back as the points that project to it") {
    constexpr std::size_t width = 300;
    constexpr std::size_t count = width * 7;
    Random random(3);
    const CalibratedCamera still = *euroc.camera({}, random_pose(random)).resized(width, 7);
    DepthUnprojector unprojector = DepthUnprojector::create(still).value();
    unprojector.set_rolling_shutter(driving).value();
    std::vector<float> depths(count);
    for (float& depth : depths) {
        depth = random.one_in(5) ? 0 : static_cast<float>(random.between(3, 20));
    }
    const SensorDepth image = SensorDepth::of_floats(depths.data(), width, 7);
    std::vector<float> all(3 * count);
    std::vector<float> valid(3 * count);
    std::vector<std::uint32_t> index(count);
    unprojector.unproject(image, Points::packed(all.data(), count)).value();
    const std::size_t kept =
        *unprojector.unproject_valid(image, {Points::packed(valid.data(), count), index});
    REQUIRE(kept == count - static_cast<std::size_t>(std::ranges::count(depths, 0.0f)));
    const auto again = project_each(unprojector.camera(), Positions::packed(valid.data(), kept));
    double worst = 0;
    for (std::size_t i = 0; i < kept; ++i) {
        const std::size_t row = index[i] / width;
        worst = worst_of({worst, std::abs(again[i].x - static_cast<float>(index[i] % width)),
                          std::abs(again[i].y - static_cast<float>(row)),
                          std::abs(again[i].depth - depths[index[i]]),
                          std::abs(all[3 * std::size_t{index[i]}] - valid[3 * i])});
    }
    CHECK(worst < 0.001);
}

TEST_CASE("maps between moving cameras follow their turning, and not their travel") {
    Random random(6);
    const CalibratedCamera from =
        *euroc.camera().resized(47, 30)->with_rolling_shutter(random_shutter(random));
    const CalibratedCamera to = *tum_vi.camera().with_rolling_shutter(driving);
    std::vector<float> x(std::size_t{47} * 30);
    std::vector<float> y(x.size());
    remap_maps(to, from, {x, y}).value();
    for (const std::size_t i : {0U, 46U, 700U, 1409U}) {
        const std::size_t row = i / 47;
        const float pixel[] = {static_cast<float>(i % 47), static_cast<float>(row), 1e8f};
        float far_away[3];
        float mapped[2];
        unproject(from, Positions::packed(pixel, 1), Points::packed(far_away, 1)).value();
        map_pixels(from, to, PixelList::packed(pixel, 1), MappedPixels::packed(mapped, 1)).value();
        const Imaged expected = project_one(to, far_away[0], far_away[1], far_away[2]);
        CHECK(std::hypot(x[i] - expected.x, y[i] - expected.y) < 0.001);
        CHECK(std::hypot(mapped[0] - expected.x, mapped[1] - expected.y) < 0.001);
    }
}

TEST_CASE("a wall is registered from one moving camera to another") {
    const auto depths_of_wall = [](const CalibratedCamera& camera, std::size_t width,
                                   std::size_t height) {
        // It is the plane z = 4 + x / 2.
        std::vector<float> depths;
        for (std::size_t i = 0; i < width * height; ++i) {
            const std::size_t row = i / width;
            const auto x = static_cast<float>(i % width);
            const auto y = static_cast<float>(row);
            const float pixels[] = {x, y, 1, x, y, 2};
            Vec3 on[2];
            unproject(camera, Positions::packed(pixels, 2), DoublePoints::packed(&on[0].x, 2))
                .value();
            const auto beyond = [](const Vec3& p) { return p.z - 4 - p.x / 2; };
            depths.push_back(
                static_cast<float>(1 + beyond(on[0]) / (beyond(on[0]) - beyond(on[1]))));
        }
        return depths;
    };
    const CalibratedCamera wide = *euroc.camera().resized(94, 60);
    const CalibratedCamera narrow =
        *wide.cropped(27, 15, 40, 30)->with_pose({.translation = {0.1, 0, 0}});
    const RollingShutter other = {{-9, 4, -8}, {0.5, 0.4, -1}, 0, 0.03};
    for (const auto& [first, second] :
         {std::pair{driving, other}, {driving, RollingShutter{}}, {RollingShutter{}, other}}) {
        const CalibratedCamera sensor = *wide.with_rolling_shutter(first);
        const CalibratedCamera camera = *narrow.with_rolling_shutter(second);
        const std::vector<float> measured = depths_of_wall(sensor, 94, 60);
        PointImage image = PointImage::create(40, 30).value();
        register_depth(*DepthUnprojector::create(sensor),
                       SensorDepth::of_floats(measured.data(), 94, 60), camera, image)
            .value();
        const Picture picture(image);
        const std::vector<float> expected = depths_of_wall(camera, 40, 30);
        double worst = 0;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            worst = worst_of({worst, std::abs(picture.depth[i] - expected[i])});
        }
        CHECK(worst < 0.001);
    }
}

TEST_CASE("a shutter that makes no sense is refused") {
    const CalibratedCamera camera = euroc.camera();
    const auto error = [&](const RollingShutter& shutter) {
        return camera.with_rolling_shutter(shutter).error();
    };
    CHECK(error({.velocity = {0, not_a_number, 0}}) == Error::non_finite_value);
    CHECK(error({.center_time = infinity}) == Error::non_finite_value);
    CHECK(error({.angular_velocity = {0, 1, 0}, .readout_time = 33}) == Error::motion_too_fast);
    CHECK(camera.pose_at(not_a_number, 0).error() == Error::non_finite_value);
}

} // namespace
} // namespace frusta::test
