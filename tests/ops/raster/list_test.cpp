// Lists of draws into an image, on one thread and on several.
#include "ops/raster/drawing.hpp"

namespace frusta::test {
namespace {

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

} // namespace
} // namespace frusta::test
