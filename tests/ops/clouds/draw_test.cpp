// Drawing, against a plain z-buffer over `project_visible`.
#include "ops/clouds/views.hpp"

#include <cmath>

namespace frusta::test {
namespace {

/// Which pixels a camera may draw to, and which depths are nearer.
struct Canvas {
    double left, top, right, bottom;
    double edge = 0; ///< Where the first pixel starts.
    bool greater_is_nearer = false;
    bool by_inv_w = false; ///< In place of depths.
    double rounding = 0;   ///< In reading depths out.
    double tilt = 0;       ///< The most that depth changes in a pixel, under an oblique near plane.
};

Canvas canvas_of(const Projector& projector) {
    const Viewport& v = projector.viewport();
    const Mat4& m = projector.matrix();
    const bool oblique = std::abs(m(2, 0) * m(3, 2) - m(2, 2) * m(3, 0)) > 1e-9;
    return {v.x,
            std::min(v.y, v.y + v.height),
            v.x + v.width,
            std::max(v.y, v.y + v.height),
            0,
            projector.conventions().reversed_depth != (v.min_depth > v.max_depth),
            m(3, 0) != 0 || m(3, 1) != 0 || m(3, 2) != 0,
            1e-5,
            oblique ? 0.002 : 0};
}

Canvas canvas_of(const CalibratedCamera& camera) {
    const bool centred = camera.lens().pixel_center == PixelCenter::integer;
    return {0, 0, image_width, image_height, centred ? -0.5 : 0};
}

/// `reach` is how far a square's outer pixel centres may lie from its own pixel's.
template <class AnyCamera>
Picture z_buffered(const AnyCamera& camera, const Positions& cloud, float reach = 0) {
    const Canvas canvas = canvas_of(camera);
    const PointList points(camera, cloud, reach);
    Picture picture(image_width * image_height);
    std::vector<float> nearest(picture.depth);
    const auto pixel = [&](double at, double low, double high) {
        return static_cast<std::size_t>(
            std::clamp(std::floor(at - canvas.edge), std::floor(low), std::ceil(high) - 1));
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto column_at = [&](float x) { return pixel(x, canvas.left, canvas.right); };
        const auto row_at = [&](float y) { return pixel(y, canvas.top, canvas.bottom); };
        const float depth = points.depth[i];
        const float by_depth = canvas.greater_is_nearer ? -depth : depth;
        const float away = canvas.by_inv_w ? -points.inv_w[i] : by_depth;
        for (auto row = row_at(points.y[i] - reach); row <= row_at(points.y[i] + reach); ++row) {
            for (auto column = column_at(points.x[i] - reach);
                 column <= column_at(points.x[i] + reach); ++column) {
                const std::size_t at = row * image_width + column;
                if (away < nearest[at]) {
                    nearest[at] = away;
                    picture.depth[at] = depth;
                    picture.index[at] = points.index[i];
                }
            }
        }
    }
    return picture;
}

void check_alike(const Picture& got, const Picture& expected, double depth_error) {
    CHECK(got.index == expected.index);
    CHECK(std::ranges::equal(got.depth, expected.depth, [&](float a, float b) {
        return a == b || std::abs(a - b) <= depth_error;
    }));
}

template <class AnyCamera>
void check_against_z_buffer(const AnyCamera& camera, const Positions& positions,
                            const BakedStore& baked, float side) {
    const Picture expected = z_buffered(camera, positions, (side - 1) / 2);
    REQUIRE(expected.lit() > 0);
    const DrawOptions options = {.size_in_pixels = side};
    const Picture picture = picture_of(camera, positions, image_width, image_height, options);
    const Canvas canvas = canvas_of(camera);
    check_alike(picture, expected, canvas.rounding + canvas.tilt * side / 2);
    CHECK(picture_of(camera, baked, image_width, image_height, options) == picture);
}

TEST_CASE("the image is a z-buffer of the visible points, baked or not") {
    Random random(140);
    const Cloud cloud = awkward_cloud(random, 6000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    on_every_backend([&](const Options& options) {
        for (std::size_t round = 0; round < repetitions(12); ++round) {
            const float side = random.pick({1.0F, 1.0F, 2.0F, 4.5F});
            check_against_z_buffer(random_small_camera(random).projector(options),
                                   cloud.positions(), baked, side);
            check_against_z_buffer(random_real_camera(random, options), cloud.positions(), baked,
                                   side);
        }
    });
}

TEST_CASE("so it is for doubles far from the origin") {
    Random random(141);
    const Vec3 origin = {623456.789, 5.4e6, 300};
    const std::vector<double> doubles = doubles_around(origin, awkward_cloud(random, 6000));
    const Positions positions = Positions::packed_doubles(doubles.data(), 6000);
    const BakedStore baked = BakedStore::create(positions).value();
    on_every_backend([&](const Options& options) {
        Camera camera = random_small_camera(random);
        camera.matrix = camera.matrix * translation({-origin.x, -origin.y, -origin.z});
        check_against_z_buffer(camera.projector(options), positions, baked, 1);
        check_against_z_buffer(random_real_camera(random, options, origin), positions, baked, 1);
    });
}

TEST_CASE("threads draw the same image") {
    Random random(142);
    const Cloud cloud = awkward_cloud(random, 200000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    for (std::size_t round = 0; round < repetitions(8); ++round) {
        const Options threads = {.parallel = dealing_threads(random.pick<std::size_t>({0, 2, 8}))};
        const DrawOptions options = {.points_per_pixel = random.pick({infinity, 0.5}),
                                     .size_in_pixels = random.pick({1.0, 3.0}),
                                     .size_in_world = random.pick({0.0, 0.1}),
                                     .max_size_in_pixels = 7};
        const Camera camera = random_small_camera(random);
        const CalibratedCamera real = random_real_camera(random, {});
        for (const CloudRef& points : {CloudRef(cloud.positions()), CloudRef(baked)}) {
            const auto picture = [&](const CameraRef& through) {
                return picture_of(through, points, image_width, image_height, options);
            };
            CHECK(picture(camera.projector(threads)) == picture(camera.projector()));
            CHECK(picture(*real.with_options(threads)) == picture(real));
        }
    }
}

TEST_CASE("chunks in any order make the image of the whole cloud") {
    Random random(143);
    const Cloud cloud = awkward_cloud(random, 9000);
    const Projector projector = random_small_camera(random).projector();
    PointImage image = PointImage::create(image_width, image_height).value();
    for (const std::size_t first : {6000U, 0U, 3000U}) {
        const Positions chunk = cloud.positions().slice(first, 3000);
        const BakedStore baked = BakedStore::create(chunk).value();
        draw_points(projector, first == 0 ? CloudRef(baked) : chunk, image, {.first_index = first})
            .value();
    }
    CHECK(Picture(image) == picture_of(projector, cloud.positions(), image_width, image_height));
}

TEST_CASE("rows follow window y, with the far edges in the last row and column") {
    const Cloud corners = cloud_of({{-2, 2, 2}, {2, -2, 2}, {0.02, 0.02, 2}});
    on_every_backend([&](const Options& options) {
        Conventions conventions = Conventions::direct3d();
        const auto indices = [&] {
            return picture_of(hundred_pixel_projector(options, conventions), corners.positions(),
                              100, 100)
                .index;
        };
        const std::vector<std::uint32_t> down = indices();
        CHECK(std::array{down[0], down[9999], down[4950]} == std::array{0U, 1U, 2U});
        conventions.window_y = YDirection::up;
        const std::vector<std::uint32_t> up = indices();
        CHECK(std::array{up[9900], up[99], up[5050]} == std::array{0U, 1U, 2U});
    });
}

TEST_CASE("a calibrated pixel ends exactly half way to the next") {
    const Cloud cloud =
        cloud_of({{-0.4999, 0, 1}, {0x1.fffffep-2, 1, 1}, {0.5, 2, 1}, {2.4999, 2.4999, 1}});
    constexpr std::uint32_t none = PointImage::no_point;
    on_every_backend([&](const Options& options) {
        const auto camera =
            CalibratedCamera::create({.fx = 1, .fy = 1, .width = 3, .height = 3}, {}, {}, options);
        CHECK(picture_of(*camera, cloud.positions(), 3, 3).index ==
              std::vector<std::uint32_t>{0, none, none, 1, none, none, none, 2, 3});
    });
}

TEST_CASE("a size in the world shrinks with distance, between its limits") {
    on_every_backend([&](const Options& options) {
        const Projector projector = hundred_pixel_projector(options);
        const PinholeLens lens = {
            .fx = 50, .fy = 100, .cx = 50, .cy = 50, .width = 100, .height = 100};
        const auto real = CalibratedCamera::create(lens, {}, {}, options).value();
        const auto lit = [](const CameraRef& camera, double z, const DrawOptions& how) {
            return picture_of(camera, cloud_of({{0.013, 0.013, z}}).positions(), 100, 100, how)
                .lit();
        };
        CHECK(lit(projector, 5, {.size_in_world = 1}) == 100);
        CHECK(lit(projector, 10, {.size_in_world = 1}) == 25);
        CHECK(lit(projector, 100, {.size_in_world = 1}) == 1);
        CHECK(lit(projector, 100, {.size_in_pixels = 3, .size_in_world = 1}) == 9);
        CHECK(lit(projector, 5, {.size_in_world = 1, .max_size_in_pixels = 4}) == 16);
        CHECK(lit(projector, 5, {.size_in_pixels = 0}) == 1);
        CHECK(lit(*projector.with_model(scaling({2, 2, 2})), 5, {.size_in_world = 1}) == 100);
        CHECK(lit(real, 5, {.size_in_world = 1}) == 200);

        const Conventions flat = Conventions::direct3d();
        const auto parallel = Projector::create(*orthographic({20, 20, 0, 50}, flat),
                                                Viewport::sized(100, 100), flat, options);
        CHECK(lit(*parallel, 40, {.size_in_world = 1}) == 25);

        // At x = -2 and -8, with a side of 10: three columns of the first are in view.
        const Cloud beyond = cloud_of({{-5.2, 0.013, 5}, {-5.8, 3, 5}});
        CHECK(picture_of(projector, beyond.positions(), 100, 100, {.size_in_world = 1}).lit() ==
              30);
    });
}

/// Rolling ground at z = 6, eight times as dense on the left, with some strays around it.
Cloud uneven_ground(Random& random, std::size_t count) {
    Cloud cloud;
    for (std::size_t i = 0; i < count; ++i) {
        const double x = random.one_in(9) ? random.between(0.1, 3) : random.between(-3, 0.1);
        const double y = random.between(-3, 3);
        cloud.add({x, y, random.one_in(2000) ? random.between(7, 90) : 6 + 0.02 * x * y});
    }
    return cloud;
}

TEST_CASE("a level of detail draws few points, and leaves no holes") {
    Random random(144);
    const Cloud cloud = uneven_ground(random, 400000);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const PinholeLens lens = {.fx = 50, .fy = 50, .cx = 50, .cy = 50, .width = 100, .height = 100};
    const auto real = CalibratedCamera::create(lens, Distortion::opencv({-0.1, 0, 0, 0})).value();
    const Projector projector = hundred_pixel_projector();
    for (const CameraRef& camera : {CameraRef(projector), CameraRef(real)}) {
        const Picture whole = picture_of(camera, baked, 100, 100);
        const Picture thinned = picture_of(camera, baked, 100, 100, {.points_per_pixel = 5});
        std::size_t holes = 0;
        std::size_t same_winners = 0;
        for (std::size_t row = 28; row < 72; ++row) {
            for (std::size_t at = 100 * row + 28; at < 100 * row + 72; ++at) {
                holes += thinned.index[at] == PointImage::no_point ? 1U : 0U;
                same_winners += thinned.index[at] == whole.index[at] ? 1U : 0U;
            }
        }
        CHECK(holes == 0);
        CHECK(same_winners < 44 * 44 / 3); // Most points, and so most winners, are left out.
        CHECK(picture_of(camera, baked, 100, 100, {.points_per_pixel = 1e9}) == whole);
        CHECK(picture_of(camera, cloud.positions(), 100, 100, {.points_per_pixel = 1}) == whole);
    }
}

TEST_CASE("a level of detail follows a lens that magnifies its edge, or sees behind itself") {
    Random random(145);
    std::vector<float> sphere;
    while (sphere.size() < std::size_t{3} * 400000) {
        const Vec3 p = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        if (const double length = std::hypot(p.x, p.y, p.z); length > 0.1 && length < 1) {
            for (const double value : {p.x, p.y, p.z}) {
                sphere.push_back(static_cast<float>(value / length));
            }
        }
    }
    const BakedStore baked = BakedStore::create(Positions::packed(sphere.data(), 400000)).value();
    constexpr std::size_t side = 32;
    for (const Distortion& distortion :
         {Distortion::opencv({1.5, 1, 0, 0}), Distortion::fisheye({0, 0, 0, 0})}) {
        const auto camera = CalibratedCamera::create({8, 8, 15.5, 15.5, 0, side, side}, distortion)
                                ->with_depth_measure(DepthMeasure::distance)
                                .value();
        const Picture whole = picture_of(camera, baked, side, side);
        const Picture thinned = picture_of(camera, baked, side, side, {.points_per_pixel = 5});
        CHECK(std::ranges::count(thinned.index, PointImage::no_point) == 0);
        // The fisheye's first and last columns show what is 110 degrees or more off its axis.
        std::size_t same_winners = 0;
        for (std::size_t row = 0; row < side; ++row) {
            for (const std::size_t at : {row * side, row * side + side - 1}) {
                same_winners += thinned.index[at] == whole.index[at] ? 1U : 0U;
            }
        }
        CHECK((distortion.model() == DistortionModel::opencv || same_winners < side));
    }
}

TEST_CASE("a draw that is refused leaves the image as it was") {
    const Cloud cloud = cloud_of({{0, 0, 2}, {1, 0, 2}});
    const Positions two = cloud.positions();
    const Projector projector = hundred_pixel_projector();
    PointImage image = PointImage::create(100, 100).value();
    draw_points(projector, two.slice(0, 1), image).value();
    const Picture before(image);
    const auto error = [&](const DrawOptions& options) {
        return draw_points(projector, two, image, options).error();
    };
    for (const double bad : {-1.0, not_a_number}) {
        CHECK(error({.points_per_pixel = bad}) == Error::invalid_density);
        CHECK(error({.size_in_pixels = bad}) == Error::invalid_size);
        CHECK(error({.size_in_world = bad}) == Error::invalid_size);
        CHECK(error({.max_size_in_pixels = bad}) == Error::invalid_size);
    }
    CHECK(error({.points_per_pixel = 0}) == Error::invalid_density);
    CHECK(error({.size_in_pixels = 257}) == Error::invalid_size);
    CHECK(error({.first_index = UINT32_MAX - 1}) == Error::too_many_elements);
    CHECK(draw_points(projector, Positions::packed(nullptr, 1), image).error() ==
          Error::null_pointer);

    Camera other = simple_camera();
    for (const Viewport& viewport :
         {Viewport{0, 0, 101, 100}, {0, 0, 100, 100.5}, {-1, 0, 50, 50}, {0, 50, 100, -51}}) {
        other.viewport = viewport;
        CHECK(draw_points(other.projector(), two, image).error() == Error::image_mismatch);
    }
    const auto real = CalibratedCamera::create({.fx = 1, .fy = 1, .width = 100, .height = 99});
    CHECK(draw_points(*real, two, image).error() == Error::image_mismatch);
    const Projector reversed = hundred_pixel_projector({}, Conventions::direct3d().reversed());
    CHECK(draw_points(reversed, two, image).error() == Error::depth_order_mismatch);
    CHECK(Picture(image) == before);

    image.clear();
    draw_points(reversed, two, image, {.first_index = UINT32_MAX - 2}).value();
    CHECK(Picture(image).index[5075] == PointImage::no_point - 1);
}

} // namespace
} // namespace frusta::test
