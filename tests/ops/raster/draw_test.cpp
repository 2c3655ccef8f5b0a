// The rules of `draw_triangles`: edges, ties, faces and topologies.
#include "ops/mesh/draws.hpp"
#include "ops/raster/drawing.hpp"

namespace frusta::test {
namespace {

/// A closed box around the origin. At z = 2 the pinhole sees its vertices at pixels' centres.
Soup tiled_box(Random& random) {
    constexpr int tiles = 4;
    Soup box;
    for (int i = 0; i < 6 * tiles * tiles; ++i) {
        const auto corner = [&](int right, int down) {
            const double side = i % 2 == 0 ? -2 : 2;
            const int u = i / 6 % tiles + right - 2;
            const int v = i / 6 / tiles + down - 2;
            const double at[] = {side, 1.0 * u, 1.0 * v, side, 1.0 * u};
            return Vec3{at[i / 2 % 3], at[i / 2 % 3 + 1], at[i / 2 % 3 + 2]};
        };
        if (random.one_in(2)) {
            box.add({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
        } else {
            box.add({corner(1, 0), corner(0, 0), corner(0, 1), corner(1, 1)});
        }
    }
    return box;
}

TEST_CASE("each pixel inside a closed surface belongs to exactly one triangle") {
    Random random(1);
    const Soup box = tiled_box(random);
    through_each_camera({}, [&](const CameraRef& camera) {
        std::vector<int> owners(all_pixels);
        std::vector<float> scratch(scratch_size(box.mesh()));
        PointImage image = PointImage::create(image_width, image_height).value();
        for (std::size_t i = 0; i < box.indices.size(); i += 3) {
            image.clear();
            draw_triangles(camera, {box.mesh().positions, Indices(&box.indices[i], 3)}, scratch,
                           image)
                .value();
            const Picture picture(image);
            for (std::size_t pixel = 0; pixel < all_pixels; ++pixel) {
                owners[pixel] += picture.index[pixel] == 0 ? 1 : 0;
            }
        }
        CHECK(std::ranges::count(owners, 1) == all_pixels);
    });
}

TEST_CASE("triangles far smaller than a pixel leave no cracks, with or without culling") {
    // Each pixel's centre is within rounding of the hub of a fan.
    Random random(2);
    const Calibration pinhole = {{64, 64, 48, 40, 0, image_width, image_height}, {}};
    for (std::size_t i = 0; i < repetitions(200); ++i) {
        const auto near_zero = [&] {
            return random.pick({0.0, 1e-7, 1e-6}) * random.between(-1, 1);
        };
        const Vec3 hub = {static_cast<double>(random.below(30)) / 64 + near_zero(), near_zero(), 1};
        const auto rim = [&](int spoke) {
            const Vec3 along = direction_at(0.0005, 0.7 * (spoke % 9) + static_cast<double>(i));
            return Vec3{hub.x + along.x, hub.y + along.y, 1};
        };
        Soup fan;
        for (int spoke = 0; spoke < 9; ++spoke) {
            fan.add({hub, rim(spoke + 1), rim(spoke)});
        }
        const Cull cull = random.pick({Cull::none, Cull::back});
        CHECK(picture_of_mesh(pinhole.camera(), fan.mesh(), {cull}).lit() == 1);
    }
}

TEST_CASE("of equally near triangles the lowest number wins, whatever the order") {
    Random random(3);
    const Soup soup = Soup::random(random, 200);
    Soup twice = soup;
    twice.indices.insert(twice.indices.end(), soup.indices.rbegin(), soup.indices.rend());
    through_each_camera({}, [&](const CameraRef& camera) {
        const Picture once = picture_of_mesh(camera, soup.mesh());
        CHECK(once.lit() > 500);
        CHECK(picture_of_mesh(camera, twice.mesh()) == once);

        PointImage image = PointImage::create(image_width, image_height).value();
        std::vector<float> scratch(scratch_size(soup.mesh()));
        for (const std::size_t first : {150U, 0U, 100U, 50U}) {
            const Mesh part = {soup.mesh().positions, Indices(&soup.indices[3 * first], 150)};
            draw_triangles(camera, part, scratch, image, {.first_index = first}).value();
        }
        CHECK(Picture(image) == once);
    });
}

TEST_CASE("faces are culled as clip_triangles culls them") {
    Random random(4);
    for (std::size_t i = 0; i < repetitions(20); ++i) {
        const Projector projector = random_small_camera(random).projector();
        const Soup soup = Soup::random(random, 100);
        const TriangleOptions how = random_triangle_options(random);
        std::vector<float> scratch(scratch_size(soup.mesh()));
        std::vector<std::uint32_t> kept(100);
        kept.resize(cull_triangles(projector, soup.mesh(), scratch, kept, how).value());
        Soup rest = {soup.vertices, std::vector<std::uint32_t>(soup.indices.size())};
        for (const std::size_t triangle : kept) {
            std::copy_n(&soup.indices[3 * triangle], 3, &rest.indices[3 * triangle]);
        }
        CHECK(picture_of_mesh(projector, soup.mesh(), {how.cull, how.front}) ==
              picture_of_mesh(projector, rest.mesh()));
    }
}

TEST_CASE("a real camera inside a shell sees only its back faces") {
    Random random(5);
    const Shell shell = random_shell(random, 8);
    const Calibration all_around = {{15, 15, 48, 40, 0, image_width, image_height},
                                    Distortion::fisheye({0, 0, 0, 0})};
    const Calibration pinhole = {all_around.lens, {}};
    for (const Calibration& calibration : {pinhole, all_around}) {
        const CalibratedCamera camera = calibration.camera({}, random_pose(random, 0));
        const Picture all = picture_of_mesh(camera, shell.mesh());
        CHECK(all.lit() > 6000);
        CHECK(picture_of_mesh(camera, shell.mesh(), {Cull::front}) == all);
        CHECK(picture_of_mesh(camera, shell.mesh(), {Cull::back, Winding::clockwise}) == all);
        CHECK(picture_of_mesh(camera, shell.mesh(), {Cull::back}).lit() == 0);
    }
}

TEST_CASE("a mesh of any topology and layout is drawn as the list of its triangles") {
    Random random(6);
    for (std::size_t i = 0; i < repetitions(20); ++i) {
        INFO(i);
        const Draw draw(random, 3, random.pick<std::size_t>({20, 20, 420}));
        std::vector<std::uint32_t> listed;
        for (std::size_t source = 0; source < draw.mesh().triangle_count(); ++source) {
            const auto found = draw.mesh().triangle_vertices(source);
            const auto corners = found ? *found : std::array<std::uint32_t, 3>{};
            listed.insert(listed.end(), corners.begin(), corners.end());
        }
        const Mesh list = {draw.mesh().positions, listed};
        const Projector projector = random_small_camera(random).projector();
        const PointImage image = image_of_mesh(projector, draw.mesh(), image_width, image_height);
        CHECK(Picture(image) == picture_of_mesh(projector, list));
        CHECK(Shown(projector, draw.mesh(), image) == Shown(projector, list, image));
    }
}

} // namespace
} // namespace frusta::test
