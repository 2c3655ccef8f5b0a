// Cameras that follow a change of their image, and the projectors of linear ones.
#include "ops/calibrated/motions.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>
#include <frusta/hidden_points.hpp>

namespace frusta::test {
namespace {

std::vector<Vec3> points_ahead(Random& random) {
    std::vector<Vec3> points(200);
    for (Vec3& p : points) {
        p = {random.between(-4, 4), random.between(-3, 3), random.between(4, 9)};
    }
    return points;
}

CalibratedCamera rebuilt(const CalibratedCamera& camera) {
    return *CalibratedCamera::create(camera.lens(), camera.distortion(), camera.pose(),
                                     camera.options())
                ->with_depth_measure(camera.depth_measure())
                ->with_image_measure(camera.image_measure())
                ->with_image_turn(camera.image_turn())
                ->with_rolling_shutter(camera.rolling_shutter());
}

TEST_CASE("a warped camera's pixels are the warped pixels, whether it moves or not") {
    Random random(11);
    const std::vector<Vec3> points = points_ahead(random);
    std::size_t compared = 0;
    for (std::size_t round = 0; round < repetitions(48); ++round) {
        Calibration calibration = random_calibration(random);
        calibration.lens.skew = random.pick({0.0, 2.0});
        calibration.lens.pixel_center = random.pick({PixelCenter::integer, PixelCenter::half});
        const double shift = calibration.lens.pixel_center == PixelCenter::half ? 0.5 : 0;
        CalibratedCamera camera = *calibration.camera().with_rolling_shutter(
            random.one_in(3) ? RollingShutter{} : random_shutter(random));
        for (int step = 0; step < 2; ++step) {
            const Warp warp = warps_of(camera.lens())[random.below(6)];
            const CalibratedCamera changed = warp.of(camera);
            const auto before = project_each(camera, positions_of(points));
            const auto after = project_each(changed, positions_of(points));
            const PointList seen(changed, positions_of(points));
            CHECK(PointList(rebuilt(changed), positions_of(points)).x == seen.x);
            double worst = 0;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const Pixel pixel = warp.of({before[i].x - shift, before[i].y - shift});
                if (before[i].flags == 0 && inset_of(changed.lens(), pixel) > 0.01) {
                    worst = worst_of(
                        {worst, after[i].flags != 0 ? 1.0 : 0.0,
                         std::hypot(after[i].x - shift - pixel.x, after[i].y - shift - pixel.y)});
                    ++compared;
                }
            }
            CHECK(worst < 0.002);

            std::vector<Vec3> back(seen.size() + 1);
            unproject(changed, Positions::planar(seen.x, seen.y, seen.depth),
                      DoublePoints::packed(&back[0].x, seen.size()))
                .value();
            std::size_t astray = 0;
            for (std::size_t i = 0; i < seen.size(); ++i) {
                const Vec3& point = points[seen.index[i]];
                astray += std::hypot(back[i].x - point.x, back[i].y - point.y) < 1e-3 ? 0U : 1U;
            }
            CHECK(astray == 0);
            camera = changed;
        }
    }
    CHECK(compared > 100 * repetitions(48));
}

TEST_CASE("each pixel keeps its time through a resize, a crop and a quarter turn") {
    const CalibratedCamera camera = *euroc.camera().with_rolling_shutter({{1, 0, 0}, {}, 0.048});
    CHECK(camera.resized(100, 77)->rolling_shutter().readout_time == close_to(0.048, 1e-15));
    CHECK(camera.resized(100, 77)->rolling_shutter().center_time == close_to(0, 1e-15));
    const RollingShutter top = camera.cropped(30, 0, 50, 120)->rolling_shutter();
    CHECK(top.readout_time == close_to(0.012, 1e-15));
    CHECK(top.center_time == close_to(-0.018, 1e-15));
    const RollingShutter turned = warps_of(euroc.lens)[2].of(camera).rolling_shutter();
    CHECK(turned.readout_time == 0);
    CHECK(turned.readout_time_across == close_to(-0.048, 1e-15));
    CHECK(turned.center_time == close_to(0, 1e-15));
}

TEST_CASE("flipping twice gives the camera back, and a flipped depth image its points") {
    const CalibratedCamera camera = *Calibration{euroc.lens, {}}.camera().resized(4, 1);
    const Warp flip = warps_of(camera.lens())[0];
    CHECK(flip.of(camera).image_turn() == ImageTurn{-1, 0, 0, 1});
    CHECK(flip.of(flip.of(camera)).image_turn() == ImageTurn{});
    const auto x_of = [](const CalibratedCamera& sensor, const std::array<float, 4>& depths) {
        std::array<float, 4> x = {};
        DepthUnprojector::create(sensor)
            ->unproject(SensorDepth::of_floats(depths.data(), 4, 1), Points{.x = std::span(x)})
            .value();
        return x;
    };
    CHECK(x_of(flip.of(camera), {4, 3, 2, 1})[0] == close_to(x_of(camera, {1, 2, 3, 4})[3]));
}

TEST_CASE("what is no affine warp is refused") {
    const CalibratedCamera camera = euroc.camera();
    CHECK(camera.warped({1, 0, 0, 0, 1, 0, 0, 0, 1}, 9, 9).has_value());
    CHECK(camera.warped({1, 0, 0, 0, 1, 0, 1e-4, 0, 1}, 9, 9).error() == Error::matrix_not_affine);
    CHECK(camera.warped({1, 0, 0, 1}, 9, 9).error() == Error::count_mismatch);
    CHECK(camera.warped({1, 2, 0, 2, 4, 0}, 9, 9).error() == Error::singular_matrix);
    CHECK(camera.warped({1, 0, infinity, 0, 1, 0}, 9, 9).error() == Error::non_finite_matrix);
    CHECK(camera.warped({1, 0, 0, 0, 1, 0}, 0, 9).error() == Error::invalid_image_size);
    CHECK(camera.with_image_turn({2, 0, 0, 1}).error() == Error::basis_not_orthonormal);
}

TEST_CASE("a linear camera's projector has its pixels, half a pixel on") {
    Random random(4);
    const std::vector<Vec3> points = points_ahead(random);
    const Calibration linear = {{500, 480, 300, 250, 3, 640, 480},
                                Distortion::opencv({0, 0, 0, 0})};
    const CalibratedCamera plain =
        linear.camera({}, *pose_from_rodrigues({0.1, 0, 0.2}, {1, 0, 0}));
    std::vector<CalibratedCamera> cameras = {plain};
    for (const Warp& warp : warps_of(linear.lens)) {
        cameras.push_back(warp.of(plain));
    }
    for (const CalibratedCamera& camera : cameras) {
        for (const Conventions& conventions :
             {Conventions::direct3d(), Conventions::opengl(), Conventions::vulkan().reversed()}) {
            const PointList own(camera, positions_of(points));
            const PointList other(*camera.projector(conventions, 0.1), positions_of(points));
            REQUIRE(other.index == own.index);
            double worst = 0;
            for (std::size_t i = 0; i < own.size(); ++i) {
                const double y = conventions.window_y == YDirection::up
                                     ? camera.lens().height - other.y[i]
                                     : other.y[i];
                worst =
                    worst_of({worst, std::hypot(other.x[i] - 0.5 - own.x[i], y - 0.5 - own.y[i])});
            }
            CHECK(worst < 0.002);
        }
    }
    CHECK(*count_visible(*plain.projector({}, 0.1, 2), positions_of(points)) == 0);
    CHECK(plain.projector().error() == Error::invalid_near_plane);
    for (const CalibratedCamera& camera :
         {euroc.camera(), Calibration{tum_vi.lens, Distortion::fisheye({0, 0, 0, 0})}.camera(),
          *plain.with_rolling_shutter(driving)}) {
        CHECK(camera.projector({}, 0.1).error() == Error::camera_not_linear);
    }
}

TEST_CASE("cameras whose images measure differently cannot share one") {
    const CalibratedCamera flat = *euroc.camera().resized(8, 8);
    const CalibratedCamera wide = *tum_vi.camera().resized(8, 8);
    const CalibratedCamera kinds[] = {flat, *flat.with_depth_measure(DepthMeasure::distance),
                                      *wide.with_image_measure(DepthMeasure::z)};
    const float point[] = {0, 0, 2};
    PointImage image = PointImage::create(8, 8).value();
    const auto error = [&](const CalibratedCamera& first, const CalibratedCamera& second) {
        image.clear();
        draw_points(first, Positions::packed(point, 1), image).value();
        return draw_points(second, Positions::packed(point, 1), image).error();
    };
    for (const CalibratedCamera& first : kinds) {
        for (const CalibratedCamera& second : kinds) {
            CHECK(error(first, second) ==
                  (&first == &second ? Error::none : Error::depth_order_mismatch));
        }
    }
    CHECK(error(kinds[1], wide) == Error::none);
    CHECK(find_hidden(flat, Positions::packed(point, 1), image, {}).error() ==
          Error::depth_order_mismatch);
    const CalibratedCamera linear = Calibration{flat.lens(), {}}.camera();
    CHECK(draw_points(*linear.projector({}, 1), Positions::packed(point, 1), image).error() ==
          Error::depth_order_mismatch);
}

} // namespace
} // namespace frusta::test
