// Drawing, hiding and picking agree on which point is nearer, under every lens.
#include "ops/clouds/views.hpp"

#include <frusta/depth_unprojector.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

#include <cmath>

namespace frusta::test {
namespace {

constexpr Conventions direct3d = Conventions::direct3d();

Projector through(const Mat4& lens, const Conventions& conventions = direct3d,
                  const Viewport& viewport = Viewport::sized(100, 100)) {
    return Projector::create(lens, viewport, conventions).value();
}

Mat4 deep_perspective(const Conventions& conventions = direct3d) {
    return perspective({radians(90), 1, 0.1, 10000}, conventions).value();
}

std::size_t lit_pixel(const Picture& picture) {
    REQUIRE(picture.lit() == 1);
    return static_cast<std::size_t>(std::ranges::min_element(picture.index) -
                                    picture.index.begin());
}

/// The two points share a pixel, and are `gap` apart. The farther gets the index that wins a tie.
void check_nearer_wins(const CameraRef& camera, const Vec3& farther, const Vec3& nearer, double gap,
                       std::size_t side = 100) {
    const Cloud floats = cloud_of({farther, nearer});
    const Vec3 doubles[] = {farther, nearer};
    const BakedStore baked = BakedStore::create(floats.positions()).value();
    for (const CloudRef& cloud : {CloudRef(floats.positions()), CloudRef(baked),
                                  CloudRef(Positions::packed_doubles(&doubles[0].x, 2))}) {
        PointImage image = PointImage::create(side, side).value();
        draw_points(camera, cloud, image).value();
        const Picture picture(image);
        CHECK(picture.index[lit_pixel(picture)] == 1);
        CHECK(pick_point(camera, {0, 0, infinity, Prefer::nearest_camera}, cloud).value()->index ==
              1);
        Sight sights[2] = {};
        CHECK(find_hidden(camera, cloud, image, sights, {.tolerance = 0.9 * gap}).value() == 1);
        CHECK(sights[0] == Sight::hidden);
        CHECK(find_hidden(camera, cloud, image, {}, {.tolerance = 1.1 * gap}).value() == 0);
    }
}

Vec3 on_ray(double z) {
    return {0.205 * z, -0.125 * z, z};
}

TEST_CASE("the nearer point wins where window depths tie") {
    Random random(160);
    on_every_backend([&](const Options& options) {
        for (std::size_t round = 0; round < 8; ++round) {
            Conventions conventions = random_conventions(random);
            conventions.handedness = Handedness::left;
            const auto viewport = random.pick<Viewport>(
                {{0, 0, 100, 100}, {0, 0, 100, 100, 1, 0.9}, {0, 0, 100, 100, 0.5, 0.5}});
            const Projector projector =
                Camera{deep_perspective(conventions), viewport, conventions}.projector(options);
            const double z = random.between(1000, 2000);
            check_nearer_wins(projector, on_ray(z + 0.05), on_ray(z), 0.05);
            check_nearer_wins(projector, on_ray(z + 0.01), on_ray(z), 0.01);
            check_nearer_wins(*projector.with_model(scaling({64, 64, 64})), on_ray(z / 64 + 0.01),
                              on_ray(z / 64), 0.01);

            const Camera deep = {*orthographic({20, 20, -1e6, 1e6}, conventions), viewport,
                                 conventions};
            check_nearer_wins(deep.projector(options), {1.1, 1.1, 5.001}, {1.1, 1.1, 5}, 0.001);
        }
    });
}

TEST_CASE("an oblique near plane changes depths, and not what is nearer") {
    Mat4 lens = deep_perspective();
    lens(2, 0) = 0.25;
    lens(2, 2) = 0.5;
    const Projector projector = through(lens);
    // In one pixel, and the farther has the lesser depth.
    check_nearer_wins(projector, {20.3, -12.5, 101}, {21.9, -12.5, 100}, 1);

    // A depth is read out for the middle of its pixel, from few points or from many.
    const Cloud centred = cloud_of({{21, -13, 100}});
    const float depth = PointList(projector, centred.positions()).depth[0];
    for (const double side : {1, 3}) {
        const Picture picture =
            picture_of(projector, centred.positions(), 100, 100, {.size_in_pixels = side});
        CHECK(picture.depth[5660] == close_to(depth, 2e-7));
    }
}

TEST_CASE("clouds under their own models, composed in float, are ordered by distance") {
    const Mat4 view = look_along({900, 0, 900}, {0.6, 0, 0.8}, {0, 1, 0}, direct3d).value();
    const Mat4 to_world = inverse(view).value();
    const Cloud origin = cloud_of({{0, 0, 0}});
    Random random(161);
    for (std::size_t round = 0; round < 20; ++round) {
        const double z = random.between(1000, 2000);
        PointImage image = PointImage::create(100, 100).value();
        for (const std::size_t index : {0U, 1U}) {
            const double scale = random.between(0.5, 2);
            const Mat4 model = to_world * translation(on_ray(index == 0 ? z + 0.01 : z)) *
                               scaling({scale, scale, scale});
            draw_points(through(rounded_to_float(deep_perspective() * view * model)),
                        origin.positions(), image, {.first_index = index})
                .value();
        }
        const Picture picture(image);
        CHECK(picture.index[lit_pixel(picture)] == 1);
    }
}

TEST_CASE("lenses that share an image each keep their depths") {
    const Projector quarters[] = {
        through(deep_perspective(), direct3d, {0, 0, 50, 50}),
        through(*perspective({radians(60), 1, 2, 50}, direct3d), direct3d, {50, 0, 50, 50}),
        through(*orthographic({20, 20, 0, 40}, direct3d), direct3d, {0, 50, 50, 50}),
        through(*orthographic({20, 20, -1e4, 1e4}, direct3d), direct3d, {50, 50, 50, 50, 2, 3})};
    const Cloud cloud = cloud_of({{0.01, 0.01, 9}, {0.01, 0.01, 8}});
    for (std::size_t first = 0; first < 4; ++first) {
        PointImage image = PointImage::create(100, 100).value();
        for (std::size_t i = 0; i < 4; ++i) {
            draw_points(quarters[(first + i) % 4], cloud.positions(), image).value();
        }
        const Picture picture(image);
        for (const Projector& projector : quarters) {
            const PointList points(projector, cloud.positions());
            const std::size_t at =
                static_cast<std::size_t>(points.y[1]) * 100 + static_cast<std::size_t>(points.x[1]);
            CHECK(picture.index[at] == 1);
            CHECK(picture.depth[at] == close_to(points.depth[1], 2e-7));
            CHECK(find_hidden(projector, cloud.positions(), image, {}, {0.9}).value() == 1);
            CHECK(find_hidden(projector, cloud.positions(), image, {}, {1.1}).value() == 0);
        }
    }
}

CalibratedCamera fisheye_of(double side, const Options& options = {}) {
    const double center = (side - 1) / 2;
    return CalibratedCamera::create({250, 250, center, center, 0, side, side},
                                    Distortion::fisheye({0, 0, 0, 0}), {}, options)
        .value();
}

Vec3 off_axis(double degrees, double distance) {
    return {distance * std::sin(radians(degrees)), 1e-3 * distance,
            distance * std::cos(radians(degrees))};
}

TEST_CASE("a fisheye past 180 degrees keeps the nearer point, and its image holds distances") {
    const CalibratedCamera camera = fisheye_of(900);
    check_nearer_wins(camera, off_axis(100, 50), off_axis(100, 2), 48, 900);
    check_nearer_wins(camera, off_axis(90.05, 2.01), off_axis(89.95, 2), 0.01, 900);

    const Cloud cloud = cloud_of({off_axis(100, 2)});
    const Picture picture = picture_of(camera, cloud.positions(), 900, 900);
    CHECK(picture.depth[lit_pixel(picture)] == close_to(2));
    CHECK(pick_point(camera, {0, 0, infinity}, cloud.positions()).value()->depth ==
          PointList(camera, cloud.positions()).depth[0]);
}

TEST_CASE("a narrower fisheye's image holds what the camera measures") {
    const Picture picture =
        picture_of(fisheye_of(540), cloud_of({off_axis(60, 2)}).positions(), 540, 540);
    CHECK(picture.depth[lit_pixel(picture)] == close_to(1));
}

/// The point that the one lit pixel of `depths` stands for.
Vec3 only_point_of(const CalibratedCamera& camera, const std::vector<float>& depths) {
    const auto side = static_cast<std::size_t>(camera.lens().width);
    float point[3] = {};
    const auto image = SensorDepth::of_floats(depths.data(), side, side);
    CHECK(DepthUnprojector::create(camera)
              ->unproject_valid(image, {Points::packed(point, 1)})
              .value() == 1);
    return {point[0], point[1], point[2]};
}

TEST_CASE("a fisheye and its depth image can be cropped or padded together") {
    const Vec3 point = off_axis(35, 2);
    const Cloud cloud = cloud_of({point});
    for (const auto& [from, to] : {std::pair<std::size_t, std::size_t>{600, 340}, {340, 600}}) {
        const CalibratedCamera camera = fisheye_of(static_cast<double>(from));
        CHECK(camera.image_measure() == (from == 600 ? DepthMeasure::distance : DepthMeasure::z));
        const Picture picture = picture_of(camera, cloud.positions(), from, from);
        const std::size_t lit = lit_pixel(picture);
        const std::size_t moved =
            (lit / from + to / 2 - from / 2) * to + lit % from + to / 2 - from / 2;
        std::vector<float> depths(to * to);
        depths[moved] = picture.depth[lit];

        const auto side = static_cast<double>(to);
        const double corner = (camera.lens().width - side) / 2;
        const CalibratedCamera part = camera.cropped(corner, corner, side, side).value();
        for (const CalibratedCamera& derived :
             {part, *part.resized(9, 9)->resized(side, side), *part.with_pose({}),
              *part.with_options({}), *part.with_depth_measure(DepthMeasure::z)}) {
            CHECK(only_point_of(derived, depths).z == close_to(point.z, 3e-3));
        }
        CHECK(picture_of(part, cloud.positions(), to, to).depth[moved] ==
              close_to(depths[moved], 3e-3));
    }
}

TEST_CASE("a fisheye past 180 degrees whose image holds z still keeps the nearer point") {
    const CalibratedCamera camera = fisheye_of(900).with_image_measure(DepthMeasure::z).value();
    const Cloud cloud = cloud_of({off_axis(100, 50), off_axis(100, 2)});
    const Picture picture = picture_of(camera, cloud.positions(), 900, 900);
    CHECK(picture.depth[lit_pixel(picture)] == close_to(cloud[1].z, 0.02));
    CHECK(only_point_of(camera, picture.depth).x == close_to(cloud[1].x, 3e-3));
}

TEST_CASE("a size in the world does not depend on what depth measures") {
    const auto lit = [](const CalibratedCamera& camera, const Vec3& point, double size) {
        const auto side = static_cast<std::size_t>(camera.lens().width);
        return picture_of(camera, cloud_of({point}).positions(), side, side,
                          {.size_in_world = size})
            .lit();
    };
    const auto pinhole = CalibratedCamera::create({50, 50, 100, 100, 0, 200, 200}).value();
    for (const DepthMeasure measure : {DepthMeasure::z, DepthMeasure::distance}) {
        CHECK(lit(*fisheye_of(900).with_depth_measure(measure), off_axis(89, 10), 0.08) == 4);
        CHECK(lit(*fisheye_of(540).with_depth_measure(measure), off_axis(60, 10), 0.08) == 4);
        CHECK(lit(*pinhole.with_depth_measure(measure), off_axis(60, 10), 1) == 100);
    }
}

TEST_CASE("rounding in a parallel lens's last row changes nothing") {
    const Cloud one = cloud_of({{0.03, 0.03, 5}});
    for (const double scale : {0.0, 1.0, 1e10}) {
        Mat4 view = Mat4::identity();
        view(3, 0) = 9e-18 * scale;
        view(3, 2) = 1e-18 * scale;
        const Projector projector = through(*orthographic({20, 20, 0.1, 100}, direct3d) * view,
                                            direct3d, Viewport::sized(200, 200));
        CHECK(picture_of(projector, one.positions(), 200, 200, {.size_in_world = 2}).lit() == 400);
        check_nearer_wins(projector, {0.03, 0.03, 6}, one[0], 1, 200);
    }
}

} // namespace
} // namespace frusta::test
