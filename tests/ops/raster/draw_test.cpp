// The rules of `draw_triangles`: edges, ties, faces, lists, threads and errors.
#include "ops/clouds/views.hpp"
#include "ops/mesh/draws.hpp"
#include "ops/raster/ray_caster.hpp"

namespace frusta::test {
namespace {

/// A projector, a pinhole, a lens that distorts and a fisheye, all at the origin and looking along
/// z, with images of `image_width` by `image_height`.
template <class Body>
void through_each_camera(const Options& options, Body body) {
    Camera camera = simple_camera();
    camera.viewport = Viewport::sized(image_width, image_height);
    body(CameraRef(camera.projector(options)));
    const PinholeLens lens = {64, 64, 48, 40, 0, image_width, image_height};
    body(CameraRef(Calibration{lens, {}}.camera(options)));
    for (const Calibration& real : {euroc, tum_vi}) {
        body(CameraRef(real.camera(options).resized(image_width, image_height).value()));
    }
}

Picture picture_of_mesh(const CameraRef& camera, const Mesh& mesh,
                        const DrawTriangleOptions& options = {}) {
    return Picture(image_of_mesh(camera, mesh, image_width, image_height, options));
}

constexpr std::size_t all_pixels = image_width * image_height;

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

/// Each pixel's vertices, triangle and draw, and its first weight.
struct Shown {
    std::vector<std::uint32_t> numbers = std::vector<std::uint32_t>(5 * all_pixels);
    std::vector<float> weight = std::vector<float>(all_pixels);

    template <class Meshes>
    Shown(const CameraRef& camera, const Meshes& meshes, const PointImage& image,
          std::size_t first_index = 0) {
        const auto every_fifth = [&](std::size_t first) {
            return Strided<std::uint32_t>(&numbers[first], all_pixels, 20);
        };
        const WeightRows rows = {{weight, {}, {}},
                                 {every_fifth(0), every_fifth(1), every_fifth(2)},
                                 every_fifth(3),
                                 every_fifth(4)};
        triangle_weights(camera, meshes, image, rows, first_index).value();
    }

    bool operator==(const Shown&) const = default;
};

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

/// Small meshes, one that needs scratch, and one that is large, under matrices that are exact.
struct Scene {
    std::vector<Shell> shells;
    std::vector<Mesh> meshes;
    std::vector<std::uint32_t> mesh_of;
    std::vector<float> models;
    std::vector<float> scratch;

    explicit Scene(std::size_t draws) {
        Random random(7);
        for (const std::uint32_t rings : {2U, 3U, 18U, 48U}) {
            shells.push_back(random_shell(random, rings));
            for (float& coordinate : shells.back().vertices.floats) {
                coordinate = std::round(coordinate * 1024) / 1024;
            }
            meshes.push_back(shells.back().mesh());
        }
        scratch.resize(scratch_size(meshes.back()));
        for (std::size_t i = 0; i < draws; ++i) {
            mesh_of.push_back(i == 5 ? 3 : (i % 300 == 9 ? 2 : static_cast<std::uint32_t>(i % 2)));
            const auto any = [&] { return static_cast<float>(random.below(64)) / 4 - 8; };
            models.insert(models.end(), {0, 0.25f, 0, any(), -0.25f, 0, 0, any(), //
                                         0, 0, 0.25f, any() + 8});
        }
    }

    Draws draws() const {
        return {meshes, mesh_of, ModelMatrices::row_major_3x4(models.data(), mesh_of.size())};
    }

    Soup in_the_world() const {
        Soup soup;
        for (std::size_t i = 0; i < mesh_of.size(); ++i) {
            const Shell& shell = shells[mesh_of[i]];
            for (const std::uint32_t index : shell.indices) {
                soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size() + index));
            }
            const float* const m = &models[12 * i];
            for (std::size_t vertex = 0; vertex < shell.vertices.size(); ++vertex) {
                const Vec3 p = shell.vertices[vertex];
                soup.vertices.push_back(
                    {m[1] * p.y + m[3], m[4] * p.x + m[7], m[10] * p.z + m[11]});
            }
        }
        return soup;
    }
};

TEST_CASE("a list of draws is drawn as its meshes in the world, and each pixel names its draw") {
    Scene scene(is_quick() ? 60 : 1100);
    const Soup world = scene.in_the_world();
    through_each_camera({}, [&](const CameraRef& camera) {
        PointImage image = PointImage::create(image_width, image_height).value();
        draw_triangles(camera, scene.draws(), scene.scratch, image, {.first_index = 9}).value();
        const Picture picture(image);
        const Picture expected = picture_of_mesh(camera, world.mesh(), {.first_index = 9});
        CHECK(picture.lit() > 500);

        const Shown shown(camera, scene.draws(), image, 9);
        const Shown in_world(camera, world.mesh(), image, 9);
        std::vector<std::size_t> starts = {9};
        for (const std::uint32_t mesh : scene.mesh_of) {
            starts.push_back(starts.back() + scene.meshes[mesh].triangle_count());
        }
        std::size_t ties = 0;
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < all_pixels; ++i) {
            const std::uint32_t triangle = shown.numbers[5 * i + 3];
            const std::uint32_t draw = shown.numbers[5 * i + 4];
            const std::size_t number =
                draw == PointImage::no_point ? draw : starts[draw] + triangle;
            ties += picture.index[i] != expected.index[i] ? 1U : 0U;
            wrong += number != picture.index[i] ? 1U : 0U;
            wrong += std::abs(shown.weight[i] - in_world.weight[i]) > 1e-5f ? 1U : 0U;
        }
        CHECK(ties <= 2);
        CHECK(wrong == 0);
    });
}

TEST_CASE("a model that mirrors keeps its front faces") {
    Random random(8);
    const Soup soup = Soup::random(random, 100);
    Soup reflected = soup;
    for (Vec3& vertex : reflected.vertices) {
        vertex.x = -vertex.x;
    }
    // Both draws land in one place, where the front faces of one are the back faces of the other.
    const Mesh meshes[] = {soup.mesh(), reflected.mesh()};
    const std::uint32_t mesh_of[] = {0, 1};
    const float models[2][12] = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {-1, 0, 0, 0, 1, 0, 0, 0, 1}};
    const Draws draws = {meshes, mesh_of, ModelMatrices::column_major_3x4(models[0], 2)};
    std::vector<float> scratch(scratch_size(soup.mesh()));
    through_each_camera({}, [&](const CameraRef& camera) {
        PointImage image = PointImage::create(image_width, image_height).value();
        draw_triangles(camera, draws, scratch, image, {Cull::back}).value();
        PointImage expected =
            image_of_mesh(camera, soup.mesh(), image_width, image_height, {Cull::back});
        draw_triangles(camera, soup.mesh(), scratch, expected,
                       {.cull = Cull::front, .first_index = soup.mesh().triangle_count()})
            .value();
        CHECK(Picture(image) == Picture(expected));
    });
}

TEST_CASE("a draw whose matrix is not finite is left out, and the others keep their numbers") {
    Scene scene(4);
    const Projector projector = hundred_pixel_projector();
    scene.models[3] = std::nanf("");
    PointImage all = PointImage::create(100, 100).value();
    PointImage rest = PointImage::create(100, 100).value();
    draw_triangles(projector, scene.draws(), scene.scratch, all).value();
    const std::uint32_t kept[] = {1, 2, 3};
    draw_triangles(projector, scene.draws().subset(kept), scene.scratch, rest,
                   {.first_index = scene.meshes[0].triangle_count()})
        .value();
    CHECK(Picture(all).lit() > 0);
    CHECK(Picture(all) == Picture(rest));
}

TEST_CASE("threads give the same image, whether they share its rows or the triangles") {
    Scene scene(is_quick() ? 8 : 600);
    Soup soup = Soup::of(scene.shells.back());
    soup.add({{-90, 1, -2}, {90, 1.5, -2}, {0, -1, 9}});
    const auto pictures = [&](const Options& options) {
        std::vector<Picture> all;
        const auto draw = [&](const CameraRef& camera, const auto& meshes, std::size_t side) {
            PointImage image = PointImage::create(side, side).value();
            std::vector<float> scratch(scratch_size(soup.mesh()));
            draw_triangles(camera, meshes, scratch, image).value();
            all.emplace_back(image);
        };
        for (const std::size_t side : {61U, 270U}) {
            const auto size = static_cast<double>(side);
            const Calibration pinhole = {tum_vi.lens, {}};
            for (const Calibration& calibration : {pinhole, tum_vi}) {
                const CalibratedCamera camera =
                    calibration.camera(options).resized(size, size).value();
                draw(camera, soup.mesh(), side);
                draw(camera, scene.draws(), side);
            }
        }
        return all;
    };
    CHECK(pictures({.parallel = dealing_threads(3)}) == pictures({}));
}

TEST_CASE("triangles and points share an image, also through lenses with other near planes") {
    Soup wall;
    wall.add({{-9, -9, 5}, {9, -9, 5}, {9, 9, 5}, {-9, 9, 5}});
    const Cloud points = cloud_of({{1, 0, 4.999}, {-1, 0, 5.001}});
    std::vector<float> scratch(scratch_size(wall.mesh()));
    through_each_camera({}, [&](const CameraRef& camera) {
        PointImage image = PointImage::create(image_width, image_height).value();
        const Cloud apart = cloud_of({{1, 0, 4.8}, {-1, 0, 5.2}});
        draw_points(camera, apart.positions(), image).value();
        draw_triangles(camera, wall.mesh(), scratch, image, {.first_index = 2}).value();
        const Picture picture(image);
        CHECK(std::ranges::count(picture.index, 0U) == 1);
        CHECK(std::ranges::count(picture.index, 1U) == 0);
        const Shown shown(camera, wall.mesh(), image, 2);
        const auto point = std::ranges::find(picture.index, 0U) - picture.index.begin();
        CHECK(shown.numbers[5 * static_cast<std::size_t>(point) + 3] == PointImage::no_point);
        image.clear();
        CHECK(Picture(image).lit() == 0);
    });

    Camera other = simple_camera(Conventions::direct3d(), 20);
    other.viewport = Viewport::sized(100, 100);
    PointImage mixed = PointImage::create(100, 100).value();
    draw_points(hundred_pixel_projector(), points.positions(), mixed).value();
    draw_triangles(other.projector(), wall.mesh(), scratch, mixed).value();
    const Picture alone(image_of_mesh(other.projector(), wall.mesh(), 100, 100));
    CHECK(Picture(mixed).depth[0] == close_to(alone.depth[0]));
}

TEST_CASE("a deep parallel lens tells apart triangles whose depths tie") {
    Soup sheets;
    for (const double z : {1.00001, 1.0}) {
        sheets.add({{-9, -9, z}, {9, -9, z}, {0, 9, z}});
    }
    const Mat4 lens = scaling({1, 1, 1e-6});
    const Camera camera = {translation({0, 0, 0.5}) * lens, Viewport::sized(8, 8),
                           Conventions::direct3d()};
    CHECK(std::ranges::count(Picture(image_of_mesh(camera.projector(), sheets.mesh(), 8, 8)).index,
                             1U) == 64);
}

TEST_CASE("an image keeps the rays of one lens, and only a new lens needs memory") {
    struct Budget {
        int left = 2;
    } budget;
    const Allocator allocator = {
        [](void* context, std::size_t bytes, std::size_t alignment) -> void* {
            return static_cast<Budget*>(context)->left-- > 0
                       ? ::operator new (bytes, std::align_val_t{alignment})
                       : nullptr;
        },
        [](void*, void* memory, std::size_t, std::size_t alignment) {
            ::operator delete (memory, std::align_val_t{alignment});
        },
        &budget};
    Random random(9);
    const Shell shell = random_shell(random, 5);
    std::vector<float> scratch(scratch_size(shell.mesh()));
    PointImage image = PointImage::create(image_width, image_height, allocator).value();
    const auto draw = [&](const Calibration& calibration, int allocations) {
        const CalibratedCamera camera = calibration.camera({}, random_pose(random, 1))
                                            .resized(image_width, image_height)
                                            .value();
        budget.left = allocations;
        image.clear();
        const Error error = draw_triangles(camera, shell.mesh(), scratch, image).error();
        CHECK(Picture(image) ==
              (error == Error::none ? picture_of_mesh(camera, shell.mesh()) : Picture(all_pixels)));
        return error;
    };
    CHECK(draw(euroc, 0) == Error::out_of_memory);
    CHECK(draw(euroc, 1) == Error::out_of_memory);
    CHECK(draw(euroc, 2) == Error::none);
    CHECK(draw(euroc, 0) == Error::none);
    CHECK(draw(tum_vi, 0) == Error::out_of_memory);
    CHECK(draw(tum_vi, 2) == Error::none);
}

TEST_CASE("bad arguments are named, and nothing is drawn") {
    Soup wall;
    wall.add({{-9, -9, 5}, {9, -9, 5}, {9, 9, 5}, {-9, 9, 5}});
    Soup broken = wall;
    broken.indices.back() = 4;
    std::vector<float> scratch(scratch_size(wall.mesh()));
    const Projector projector = hundred_pixel_projector();
    PointImage image = PointImage::create(100, 100).value();
    const auto error_of = [&](const CameraRef& camera, const auto& meshes,
                              const DrawTriangleOptions& options = {}) {
        return draw_triangles(camera, meshes, scratch, image, options).error();
    };
    CHECK(error_of(projector, broken.mesh()) == Error::index_out_of_range);
    CHECK(error_of(euroc.camera(), wall.mesh()) == Error::image_mismatch);
    CHECK(error_of(simple_camera().projector(), wall.mesh()) == Error::image_mismatch);
    CHECK(error_of(projector, wall.mesh(), {Cull{3}}) == Error::unknown_enum_value);
    CHECK(error_of(projector, wall.mesh(), {.first_index = UINT32_MAX - 1}) ==
          Error::too_many_elements);
    CHECK(draw_triangles(projector, wall.mesh(), std::span(scratch).subspan(1), image).error() ==
          Error::scratch_too_small);

    const Mesh meshes[] = {wall.mesh(), broken.mesh()};
    const std::uint32_t mesh_of[] = {0, 1};
    const float models[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const Draws draws = {meshes, mesh_of, ModelMatrices::row_major_3x4(models, 2)};
    CHECK(error_of(projector, draws) == Error::index_out_of_range);
    CHECK(Picture(image).lit() == 0);

    std::vector<float> weights(100 * 100 - 1);
    CHECK(triangle_weights(projector, wall.mesh(), image, {{weights, {}, {}}}).error() ==
          Error::output_too_small);
    CHECK(triangle_weights(projector, draws, image, {}).error() == Error::index_out_of_range);

    CHECK(error_of(projector, wall.mesh(), {.first_index = UINT32_MAX - 2}) == Error::none);
    const CalibratedCamera real = euroc.camera().resized(100, 100).value();
    CHECK(error_of(real, wall.mesh()) == Error::depth_order_mismatch);
    image.clear();
    CHECK(error_of(real, wall.mesh()) == Error::none);
    CHECK(error_of(projector, wall.mesh()) == Error::depth_order_mismatch);
}

} // namespace
} // namespace frusta::test
