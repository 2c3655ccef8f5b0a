// The wide models against their formulas, and COLMAP's names for all of them.
#include "ops/calibrated/wide_lenses.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>

#include <numbers>

namespace frusta::test {
namespace {

constexpr double half_a_turn = std::numbers::pi;
constexpr double walk_step = 0.002;

/// Walks outward from the axis, and returns the angle at which the formula stops doing so.
double fold_angle(const Calibration& calibration, double turn) {
    const PinholeLens& lens = calibration.lens;
    double last = 0;
    int steps = 1;
    for (; steps * walk_step < half_a_turn; ++steps) {
        const Pixel at = wide_pixel(calibration, direction_at(steps * walk_step, turn));
        const double radius = (at.x - lens.cx) * std::cos(turn) + (at.y - lens.cy) * std::sin(turn);
        if (!(radius > last)) {
            break;
        }
        last = radius;
    }
    return steps * walk_step;
}

TEST_CASE("each wide lens has its formula's pixels up to its fold, and none beyond") {
    for (const Calibration& calibration : wide_lenses) {
        INFO("lens ", &calibration - wide_lenses);
        Random random(5);
        std::vector<Vec3> points;
        std::vector<double> past_fold;
        for (std::size_t spoke = 0; spoke < repetitions(16) + 3; ++spoke) {
            const double turn = random.between(0, 2 * half_a_turn);
            const double fold = fold_angle(calibration, turn);
            for (int i = 0; i < 100; ++i) {
                const double angle = random.between(0, half_a_turn);
                const Vec3 p = direction_at(angle, turn);
                const double far_off = random.between(0.1, 90);
                points.push_back({p.x * far_off, p.y * far_off, p.z * far_off});
                past_fold.push_back(angle - fold);
            }
        }
        on_every_backend([&](const Options& options) {
            const CalibratedCamera camera = calibration.camera(options);
            const std::vector<Imaged> imaged = project_each(camera, positions_of(points));
            std::size_t seen = 0;
            std::size_t lost = 0;
            std::size_t ghosts = 0;
            double worst = 0;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const Pixel exact = wide_pixel(calibration, points[i]);
                if (imaged[i].flags == 0) {
                    worst =
                        worst_of({worst, std::hypot(imaged[i].x - exact.x, imaged[i].y - exact.y)});
                    ghosts += past_fold[i] > 0.01 ? 1 : 0;
                    ++seen;
                } else if (past_fold[i] < -0.03 && inset_of(calibration.lens, exact) > 0.01) {
                    ++lost;
                }
            }
            CHECK(worst < 0.002);
            CHECK(ghosts == 0);
            CHECK(lost == 0);
            CHECK(seen > points.size() / 10);
            CHECK(count_visible(camera, positions_of(points)).value() == seen);
        });
    }
}

TEST_CASE("each wide lens finds its way back, out to the corners") {
    for (const Calibration& calibration : wide_lenses) {
        INFO("lens ", &calibration - wide_lenses);
        const PinholeLens& lens = calibration.lens;
        // How far the formula reaches toward each corner and each edge, and pixels on the way.
        std::vector<Vec3> pixels;
        std::vector<double> past_rim;
        for (const int spoke : {0, 1, 2, 3, 5, 6, 7, 8}) {
            const int row = spoke / 3;
            const double across = spoke % 3 * lens.width / 2 - 0.5 - lens.cx;
            const double down = row * lens.height / 2 - 0.5 - lens.cy;
            const double turn = std::atan2(down, across);
            const Pixel rim = wide_pixel(
                calibration, direction_at(fold_angle(calibration, turn) - walk_step, turn));
            for (int i = 0; i <= 64; ++i) {
                pixels.push_back({static_cast<float>(lens.cx + across * i / 64),
                                  static_cast<float>(lens.cy + down * i / 64), 3});
                past_rim.push_back(std::hypot(across, down) * i / 64 /
                                   std::hypot(rim.x - lens.cx, rim.y - lens.cy));
            }
        }
        on_every_backend([&](const Options& options) {
            const CalibratedCamera camera =
                *calibration.camera(options).with_depth_measure(DepthMeasure::distance);
            std::vector<Vec3> points(pixels.size());
            unproject(camera, positions_of(pixels),
                      DoublePoints::packed(&points[0].x, points.size()))
                .value();
            double worst = 0;
            std::size_t misjudged = 0;
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                const Vec3& p = points[i];
                misjudged += (std::isnan(p.x) ? past_rim[i] < 0.99 : past_rim[i] > 1.07) ? 1 : 0;
                if (std::hypot(p.x, p.y) > 0) {
                    const Pixel back = wide_pixel(calibration, p);
                    worst = worst_of({worst, std::hypot(back.x - pixels[i].x, back.y - pixels[i].y),
                                      100 * std::abs(std::hypot(p.x, p.y, p.z) - 3)});
                }
            }
            CHECK(worst < 0.002);
            CHECK(misjudged == 0);
        });
    }
}

TEST_CASE("a wide lens's depth image comes back as it was drawn") {
    constexpr std::size_t side = 40;
    for (const Calibration& calibration : wide_lenses) {
        INFO("lens ", &calibration - wide_lenses);
        const CalibratedCamera camera = *calibration.camera().resized(side, side);
        const std::vector<float> depths(side * side, 2);
        std::vector<float> cloud(3 * depths.size());
        const std::size_t kept =
            DepthUnprojector::create(camera)
                ->unproject_valid(SensorDepth::of_floats(depths.data(), side, side),
                                  {Points::packed(cloud.data(), depths.size())})
                .value();
        const Picture drawn = picture_of(camera, Positions::packed(cloud.data(), kept), side, side);
        CHECK(kept > depths.size() / 2);
        CHECK(drawn.lit() == kept);
        CHECK(std::ranges::all_of(drawn.depth, [](float depth) {
            return std::isinf(depth) || std::abs(depth - 2) < 1e-5;
        }));
    }
}

TEST_CASE("a size in the world follows a wide lens's own scale") {
    const float point[] = {0, 0, 10};
    for (const Calibration& calibration :
         {kitti_360, tum_vi_spheres, Calibration{euroc.lens, Distortion::fov(2.1)}}) {
        const PinholeLens& lens = calibration.lens;
        const double side = 1000 * (wide_pixel(calibration, {0.0005, 0, 10}).x - lens.cx);
        const Picture drawn =
            picture_of(*calibration.camera().cropped(lens.cx - 40, lens.cy - 40, 80, 80),
                       Positions::packed(point, 1), 80, 80, {.size_in_world = 0.5});
        CHECK(std::abs(std::sqrt(static_cast<double>(drawn.lit())) - side) <= 1);
    }
}

TEST_CASE("coefficients outside a model's range are refused") {
    for (const Distortion& bad :
         {Distortion::fov(3.2), Distortion::unified(-0.1), Distortion::extended_unified(1.1, 1),
          Distortion::extended_unified(0.5, 0), Distortion::double_sphere(-1, 0.5),
          Distortion::double_sphere(0, -0.1), Distortion::division(1e9)}) {
        CHECK(CalibratedCamera::create(euroc.lens, bad).error() == Error::invalid_distortion);
    }
    const double many[15] = {};
    for (const Distortion& bad :
         {Distortion::fisheye624({0, 0, 0, 0}), Distortion::of(DistortionModel::unified, {1}),
          Distortion::of(DistortionModel::panorama, many)}) {
        CHECK(CalibratedCamera::create(euroc.lens, bad).error() ==
              Error::invalid_coefficient_count);
    }
    CHECK(CalibratedCamera::create(euroc.lens, Distortion::of(DistortionModel{99}, {})).error() ==
          Error::unknown_enum_value);
}

TEST_CASE("each of COLMAP's models is read by its name") {
    struct Named {
        const char* name;
        std::vector<double> parameters;
        Calibration meant;
    };
    const PinholeLens one = {400, 400, 310, 250};
    const PinholeLens two = {400, 420, 310, 250};
    const Named models[] = {
        {"SIMPLE_PINHOLE", {400, 310, 250}, {one, {}}},
        {"PINHOLE", {400, 420, 310, 250}, {two, {}}},
        {"SKEWED_PINHOLE", {400, 420, 310, 250, 3}, {{400, 420, 310, 250, 3}, {}}},
        {"SIMPLE_RADIAL", {400, 310, 250, .1}, {one, Distortion::opencv({.1, 0, 0, 0})}},
        {"RADIAL", {400, 310, 250, .1, .2}, {one, Distortion::opencv({.1, .2, 0, 0})}},
        {"OPENCV",
         {400, 420, 310, 250, .1, .2, .01, .02},
         {two, Distortion::opencv({.1, .2, .01, .02})}},
        {"FULL_OPENCV",
         {400, 420, 310, 250, .1, .2, .01, .02, .3, .4, .5, .6},
         {two, Distortion::opencv({.1, .2, .01, .02, .3, .4, .5, .6})}},
        {"BROWN_CONRADY",
         {400, 310, 250, .1, .2, .3, .01, .02},
         {one, Distortion::opencv({.1, .2, .01, .02, .3})}},
        {"SIMPLE_FISHEYE", {400, 310, 250}, {one, Distortion::fisheye({0, 0, 0, 0})}},
        {"FISHEYE", {400, 420, 310, 250}, {two, Distortion::fisheye({0, 0, 0, 0})}},
        {"SIMPLE_RADIAL_FISHEYE", {400, 310, 250, .1}, {one, Distortion::fisheye({.1, 0, 0, 0})}},
        {"RADIAL_FISHEYE", {400, 310, 250, .1, .2}, {one, Distortion::fisheye({.1, .2, 0, 0})}},
        {"OPENCV_FISHEYE",
         {400, 420, 310, 250, .1, .2, .3, .4},
         {two, Distortion::fisheye({.1, .2, .3, .4})}},
        {"THIN_PRISM_FISHEYE",
         {400, 420, 310, 250, .1, .2, .01, .02, .3, .4, .03, .04},
         {two, Distortion::thin_prism_fisheye({.1, .2, .01, .02, .3, .4, .03, .04})}},
        {"RAD_TAN_THIN_PRISM_FISHEYE",
         {400, 420, 310, 250, .1, .2, .3, .4, .5, .6, .01, .02, .03, .04, .05, .06},
         {two, Distortion::fisheye624({.1, .2, .3, .4, .5, .6, .01, .02, .03, .04, .05, .06})}},
        {"FOV", {400, 420, 310, 250, .9}, {two, Distortion::fov(.9)}},
        {"SIMPLE_DIVISION", {400, 310, 250, -.2}, {one, Distortion::division(-.2)}},
        {"DIVISION", {400, 420, 310, 250, -.2}, {two, Distortion::division(-.2)}},
        {"EUCM", {400, 420, 310, 250, .6, 1.1}, {two, Distortion::extended_unified(.6, 1.1)}}};
    for (const Named& model : models) {
        INFO(std::string(model.name));
        const CalibratedCamera camera =
            CalibratedCamera::from_colmap(model.name, 640, 480, model.parameters,
                                          {.translation = {0, 0, 1}})
                .value();
        const Imaged imaged = project_one(camera, 1, -0.75f, 1);
        const Pixel exact = wide_pixel(model.meant, {1, -0.75, 2});
        CHECK(std::hypot(imaged.x - exact.x, imaged.y - exact.y) < 0.002);
        CHECK(camera.lens().pixel_center == PixelCenter::half);
        CHECK(colmap_parameter_count(model.name).value() == model.parameters.size());
        CHECK(CalibratedCamera::from_colmap(model.name, 640, 480,
                                            std::span(model.parameters).subspan(1))
                  .error() == Error::invalid_coefficient_count);
    }
    const Imaged right = project_one(
        CalibratedCamera::from_colmap("EQUIRECTANGULAR", 800, 400, {800, 400}).value(), 2, -2, 0);
    CHECK(right.x == close_to(600));
    CHECK(right.y == close_to(100));
    CHECK(CalibratedCamera::from_colmap("pinhole", 640, 480, {}).error() ==
          Error::unknown_camera_model);
    CHECK(colmap_parameter_count(nullptr).error() == Error::null_pointer);
}

} // namespace
} // namespace frusta::test
