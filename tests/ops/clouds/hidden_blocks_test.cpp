// Skipping the blocks of a baked cloud that lie behind what is drawn.
#include "ops/clouds/views.hpp"

namespace frusta::test {
namespace {

/// Every model, with terms that cancel, a ring, a tilt and limits of depth.
CalibratedCamera any_lens(Random& random, const Vec3& origin) {
    if (random.one_in(3)) {
        return random_real_camera(random, {}, origin);
    }
    const Distortion distortion =
        random.pick({Distortion::none(), Distortion::double_sphere(-0.2, 0.6),
                     Distortion::fisheye({-0.04, 0.01, 0, 0}),
                     Distortion::opencv({-3.8999, -0.39999, 0.002, -0.001, 0, -4, 0, 0}),
                     Distortion::opencv(
                         {20, 9, 0.01, 0.02, 0.4, 20.3, 15, 2, 0.01, 0, -0.02, 0.01, 0.1, -0.1})});
    const PinholeLens lens = {70, 65, 47.2, 40.1, 3, image_width, image_height};
    OpenCvPose pose =
        pose_from_rodrigues({random.between(-1, 1), random.between(-1, 1), 0.3}, {0, 1, 6}).value();
    const double* const r = pose.rotation;
    pose.translation.x -= r[0] * origin.x + r[1] * origin.y + r[2] * origin.z;
    pose.translation.y -= r[3] * origin.x + r[4] * origin.y + r[5] * origin.z;
    pose.translation.z -= r[6] * origin.x + r[7] * origin.y + r[8] * origin.z;
    return CalibratedCamera::create(lens, distortion, pose)
        ->with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}))
        .value();
}

Projector any_projector(Random& random, const Vec3& origin) {
    Camera camera = random_small_camera(random);
    camera.matrix = camera.matrix * translation({-origin.x, -origin.y, -origin.z});
    return camera.projector({});
}

/// The corners of a box, the middles of its edges and faces, and its centre. They are repeated, so
/// that their block is worth testing.
Cloud points_of_a_box(Random& random) {
    const double size = random.pick({0.0, 0.01, 0.5, 3.0});
    const auto any = [&](double low, double high) {
        return Vec3{random.between(low, high), random.between(low, high),
                    random.between(low, high)};
    };
    const Vec3 low = any(-5, 3);
    const Vec3 half = any(0, size / 2);
    Cloud cloud;
    for (int i = 0; i < 4 * 27; ++i) {
        const int steps[] = {i % 3, i / 3 % 3, i / 9 % 3};
        cloud.add(
            {low.x + steps[0] * half.x, low.y + steps[1] * half.y, low.z + steps[2] * half.z});
    }
    return cloud;
}

/// Draws the points, and then covers all of the image but one of their pixels, which ties with
/// them. Their block must still be drawn. Returns whether they had any pixel.
bool check_last_pixel(Random& random, const CameraRef& camera, const Positions& points,
                      PointImage& image) {
    const DrawOptions how = {.size_in_pixels = random.pick({1.0, 1.0, 4.5}),
                             .size_in_world = random.pick({0.0, 0.0, 0.3})};
    draw_points(camera, points, image, how).value();
    image.internal_state().journal_is_whole = false;
    const auto pixels =
        image.internal_state().pixels.column<std::uint64_t>(0).first(image_width * image_height);
    std::vector<std::pair<std::size_t, std::uint64_t>> lit;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (pixels[i] != UINT64_MAX) {
            lit.emplace_back(i, pixels[i]);
        }
    }
    if (lit.empty()) {
        return false;
    }
    const auto [left, right] =
        std::ranges::minmax(lit, {}, [](const auto& each) { return each.first % image_width; });
    const auto nearest = std::ranges::min(lit, {}, [](const auto& each) { return each.second; });
    const BakedStore baked = BakedStore::create(points).value();
    std::fill(pixels.begin(), pixels.end(), 0);
    for (const auto& last : {lit.front(), lit.back(), left, right, nearest}) {
        pixels[last.first] = last.second + 1;
        draw_points(camera, baked, image, how).value();
        CHECK(std::exchange(pixels[last.first], 0) == last.second);
    }
    return true;
}

TEST_CASE("a block is drawn for its outermost pixel alone, or for a tie with its nearest") {
    Random random(171);
    PointImage image = PointImage::create(image_width, image_height).value();
    std::size_t in_view = 0;
    const std::size_t rounds = repetitions(300);
    for (std::size_t round = 0; round < rounds; ++round) {
        const Vec3 origin = random.one_in(3) ? Vec3{623456.789, 5.4e6, 300} : Vec3{};
        const Cloud cloud = points_of_a_box(random);
        const std::vector<double> doubles = doubles_around(origin, cloud);
        const Positions points = origin.x != 0
                                     ? Positions::packed_doubles(doubles.data(), cloud.size())
                                     : cloud.positions();
        const Projector projector = any_projector(random, origin);
        const CalibratedCamera lens = any_lens(random, origin);
        for (const CameraRef& camera : {CameraRef(projector), CameraRef(lens)}) {
            image.clear();
            if (random.one_in(3)) {
                // The image takes the scale of another lens, if their depths run alike.
                draw_points(any_projector(random, origin), Positions(), image).value();
                if (!draw_points(camera, Positions(), image)) {
                    image.clear();
                }
            }
            in_view += check_last_pixel(random, camera, points, image) ? 1U : 0U;
        }
    }
    CHECK(in_view > rounds / 2);
}

/// Before a camera at the origin: a wall with a window, and a cloud behind it. The wall has each of
/// its points twice, and no depth, so that its blocks tie.
Cloud behind_a_wall(Random& random) {
    Cloud cloud;
    for (std::size_t i = 0; i < 40000; ++i) {
        cloud.add({random.between(-6, 6), random.between(-5, 5), random.between(12, 14)});
    }
    for (int copy = 0; copy < 2; ++copy) {
        for (int row = -50; row <= 50; ++row) {
            for (int column = -60; column <= 60; ++column) {
                if (std::abs(column - 9) > 3 || std::abs(row) > 2) {
                    cloud.add({0.05 * column, 0.05 * row, 4});
                }
            }
        }
    }
    return cloud;
}

/// Puts its points before the wall, and leaves the boxes of its blocks behind it.
BakedStore with_points_astray(const Positions& points) {
    BakedStore baked = BakedStore::create(points).value();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (float& value : baked.internal_cloud().coordinates.column<float>(axis)) {
            value *= axis == 2 ? 0.25F : 0.3F;
        }
    }
    return baked;
}

TEST_CASE("a block is drawn in a viewport that is too thin for floats") {
    const float point[] = {0, -0.5f, 0.5f};
    const BakedStore baked = BakedStore::create(Positions::packed(point, 1)).value();
    for (const double height : {0x1p-600, 0x1p-150, 0x1p-149, 0x1p-140}) {
        const Projector projector =
            Projector::create(Mat4::identity(), Viewport::sized(1, height), Conventions::direct3d())
                .value();
        const auto shown = [&](const CloudRef& cloud) {
            PointImage image = PointImage::create(1, 1).value();
            draw_points(projector, cloud, image).value();
            std::uint32_t index[] = {7};
            image.read({{}, index}).value();
            return index[0];
        };
        CHECK(shown(Positions::packed(point, 1)) == 0);
        CHECK(shown(baked) == 0);
    }
}

TEST_CASE("blocks behind a wall are skipped, and the image is that of every point") {
    Random random(172);
    const Cloud cloud = behind_a_wall(random);
    const BakedStore baked = BakedStore::create(cloud.positions()).value();
    const BakedStore rear = BakedStore::create(cloud.positions().slice(0, 40000)).value();
    const BakedStore astray = with_points_astray(cloud.positions().slice(0, 40000));
    const Positions wall = cloud.positions().slice(40000, cloud.size() - 40000);
    const auto check = [&](const CameraRef& camera, const CameraRef& threaded) {
        const auto picture = [&](const CameraRef& through, const CloudRef& points,
                                 const DrawOptions& how) {
            return picture_of(through, points, image_width, image_height, how);
        };
        for (const DrawOptions& how :
             {DrawOptions{}, {.size_in_world = 0.4, .max_size_in_pixels = 3}}) {
            const Picture expected = picture(camera, cloud.positions(), how);
            CHECK(picture(camera, baked, how) == expected);
            CHECK(picture(threaded, baked, how) == expected);
        }

        // A level of detail draws the same points, whether the wall comes before them or after.
        PointImage image = PointImage::create(image_width, image_height).value();
        const DrawOptions sparse = {.points_per_pixel = 2};
        draw_points(camera, rear, image, sparse).value();
        draw_points(camera, wall, image, {.first_index = 40000}).value();
        const Picture expected(image);
        image.clear();
        draw_points(camera, wall, image, {.first_index = 40000}).value();
        draw_points(camera, rear, image, sparse).value();
        CHECK(Picture(image) == expected);

        const auto shown = [&] {
            draw_points(camera, astray, image).value();
            return std::ranges::count_if(Picture(image).index,
                                         [](std::uint32_t i) { return i < 40000; });
        };
        image.clear();
        draw_points(camera, wall, image, {.first_index = 40000, .size_in_pixels = 12}).value();
        CHECK(shown() == 0);
        image.clear();
        CHECK(shown() > 1000);
    };
    const Options threads = {.parallel = dealing_threads(4)};
    for (const Conventions& conventions :
         {Conventions::direct3d(), Conventions::direct3d().reversed()}) {
        for (const Mat4& lens : {*perspective({radians(60), 1.2, 1, 100}, conventions),
                                 *orthographic({4.8, 4, 0, 50}, conventions)}) {
            const Viewport viewport = Viewport::sized(image_width, image_height);
            check(*Projector::create(lens, viewport, conventions),
                  *Projector::create(lens, viewport, conventions, threads));
        }
    }
    for (const Distortion& distortion :
         {Distortion::opencv({-0.1, 0.02, 0.001, 0}), Distortion::fisheye({0.1, 0, 0, 0})}) {
        const auto camera =
            CalibratedCamera::create({70, 70, 48, 40, 0, image_width, image_height}, distortion)
                .value();
        check(camera, *camera.with_options(threads));
    }
}

} // namespace
} // namespace frusta::test
