// Programs outside the repository spell these calls just so. They must keep compiling as they are.
#include <frusta/frusta.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace frusta::test {
namespace {

constexpr float moved_by_five[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1};
constexpr float at_the_origin[] = {0, 0, 0};

Projector looking_along_z() {
    const Conventions conventions = Conventions::direct3d();
    const Mat4 lens = perspective({radians(90), 1, 1, 100}, conventions).value();
    return Projector::create(lens, Viewport::sized(3, 3), conventions).value();
}

TEST_CASE("the frozen forms of objects and skins") {
    const float corners[] = {-1, -1, -1, 1, 1, 1};
    const Boxes local_boxes = Boxes::interleaved(corners, 1);
    const float* first = moved_by_five;
    const std::size_t count = 1;
    const Frustum frustum = Frustum::of(looking_along_z()).value();
    const Frustum& slice = frustum;
    const Vec3 light_direction = {0, -1, 0};
    std::vector<Plane> planes = {{{0, 0, -1}, 0}};
    std::vector<std::uint32_t> kept(count);
    std::vector<std::uint32_t> masks(count);

    const Objects objects = {local_boxes, ModelMatrices::column_major_4x4(first, count)};
    const ConvexVolume views[] = {ConvexVolume::of(frustum).value(),
                                  ConvexVolume::casters(slice, light_direction).value(),
                                  ConvexVolume::create(planes).value()};
    CHECK(cull_objects(views[0], objects, kept).value() == 1);
    const Result<void> done = view_masks(views, objects, masks);
    CHECK((done && masks[0] == 0b011));

    const ModelMatrices joint_matrices = objects.models();
    const std::uint16_t joints[4] = {};
    const float weights[4] = {1};
    float xyz[3] = {};
    const Skin skin = {joint_matrices, Influences::packed(joints, weights, count)};
    const Result<void> posed =
        skin_positions(skin, Positions::packed(at_the_origin, 1), Points::packed(xyz, 1));
    CHECK((posed && xyz[2] == 5));
}

TEST_CASE("the frozen forms of draws") {
    const Projector projector = looking_along_z();
    const std::vector<Positions> meshes = {Positions::packed(at_the_origin, 1)};
    const std::vector<std::uint32_t> mesh_of = {0};
    const ModelMatrices models = ModelMatrices::column_major_4x4(moved_by_five, 1);
    const std::vector<std::uint32_t> kept = {0, 0};
    float xyz[9] = {};
    const ScreenPoints screen_points = ScreenPoints::packed(xyz, 3);

    const Draws draws = {meshes, mesh_of, models};
    const Result<std::size_t> written = project_draws(projector, draws, screen_points);
    CHECK((written.value() == 1 && xyz[0] == 1.5F && xyz[3] == 0));
    CHECK(project_draws(projector, draws.subset(kept), screen_points).value() == 2);
}

TEST_CASE("the frozen forms of real cameras and point images") {
    const PinholeLens pinhole_lens = {2, 2, 1, 1, 0, 3, 3};
    const OpenCvPose opencv_pose = {.translation = {0, 0, 5}};
    std::vector<double> coefficients = {0.1, 0, 0, 0};
    const Positions positions = Positions::packed(at_the_origin, 1);
    std::vector<float> u(9);
    std::vector<float> v(9);
    std::vector<float> depth(9);
    std::vector<std::uint32_t> index(9);

    const auto camera =
        CalibratedCamera::create(pinhole_lens, Distortion::opencv(coefficients), opencv_pose)
            .value();
    const Result<std::size_t> seen =
        project_visible(camera, positions, {.x = u, .y = v, .depth = depth, .index = index});
    CHECK((seen.value() == 1 && u[0] == 1 && depth[0] == 5));
    CHECK(CalibratedCamera::create(pinhole_lens, Distortion::fisheye(coefficients), opencv_pose));

    const auto draw = [&](const auto& projector, const auto& cloud) {
        PointImage image = PointImage::create(3, 3).value();
        image.clear();
        draw_points(projector, cloud, image, DrawOptions{.points_per_pixel = 5}).value();
        image.read({.depth = depth, .index = index}).value();
        CHECK((index[4] == 0 && index[0] == PointImage::no_point));
    };
    const BakedStore baked = BakedStore::create(positions).value();
    const Projector projector = looking_along_z().with_model(translation({0, 0, 5})).value();
    draw(projector, positions);
    draw(projector, baked);
    draw(camera, positions);
    draw(camera, baked);
}

} // namespace
} // namespace frusta::test
