// What drawing triangles keeps in an image, and what it refuses.
#include "ops/raster/drawing.hpp"

namespace frusta::test {
namespace {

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
