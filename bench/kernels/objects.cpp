// The calls on convex volumes, objects and their detail.
#include "stage.hpp"

#include <frusta/bounds_of.hpp>
#include <frusta/level_of_detail.hpp>
#include <frusta/meshlets.hpp>
#include <frusta/object_culling.hpp>
#include <frusta/world_bounds.hpp>

namespace bench {
namespace {

/// A small box under a matrix at each point, and five views.
struct ObjectStage {
    explicit ObjectStage(const Input& input)
        : count(input.points->size()), models(make_models(count)), corners(6 * count, Use::input),
          world(6 * count, Use::output) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = i % 6 < 3 ? -0.1F : 0.1F;
        }
        const auto frustum = frusta::Frustum::of(make_projector(input.options)).value();
        views.assign(5, frusta::ConvexVolume::casters(frustum, {1, -2, 0}).value());
        views[0] = frusta::ConvexVolume::of(frustum).value();
    }

    frusta::Objects objects() const {
        return {frusta::Boxes::interleaved(corners.data(), count),
                frusta::ModelMatrices::column_major_4x4(models.data(), count)};
    }

    std::size_t count;
    Buffer<float> models;
    Buffer<float> corners;
    Buffer<float> world;
    std::vector<frusta::ConvexVolume> views;
};

template <auto Call, std::size_t BytesEach>
Workload on_objects(const Input& input) {
    return Stage(input).run(
        BytesEach, [scene = ObjectStage(input)](const Stage& s) { return Call(s, scene); });
}

auto cull_the_objects(const Stage& s, const ObjectStage& scene) {
    return cull_objects(scene.views[0], scene.objects(), s.list());
}
auto mask_five_views(const Stage& s, const ObjectStage& scene) {
    return view_masks(scene.views, scene.objects(), s.list());
}
auto box_the_objects(const Stage& s, const ObjectStage& scene) {
    return world_boxes(scene.objects(),
                       frusta::WorldBoxes::interleaved(scene.world.data(), s.count),
                       s.projector.options());
}
auto sphere_the_objects(const Stage& s, const ObjectStage& scene) {
    return world_spheres(scene.objects(),
                         frusta::WorldSpheres::interleaved(scene.world.data(), s.count),
                         s.projector.options());
}
auto size_the_objects(const Stage& s, const ObjectStage& scene) {
    return screen_sizes(s.projector, scene.objects(), s.out.x);
}
auto drop_small_objects(const Stage& s, const ObjectStage& scene) {
    return cull_by_size(s.projector, scene.objects(), 8, s.list());
}
auto find_objects_w(const Stage& s, const ObjectStage& scene) {
    return nearest_w(s.projector, scene.objects(), s.out.x);
}
auto cull_the_points(const Stage& s, const ObjectStage& scene) {
    return scene.views[0].cull(s.in, s.list());
}
auto box_the_points(const Stage& s, const ObjectStage&) {
    return bounds_of(s.in, s.projector.options());
}
/// A matrix's first column serves as a cone's axis.
auto cull_the_meshlets(const Stage& s, const ObjectStage& scene) {
    const frusta::Strided<const float> tenths = {&scene.corners[3], s.count, 24};
    const auto axes = frusta::Positions::interleaved(scene.models.data(), s.count, 64);
    return cull_meshlets(s.projector, {{s.in, tenths}, axes, tenths}, s.list());
}

constexpr std::size_t object_bytes = 22 * sizeof(float);

const KernelFamily object_kernels({
    {"cull_objects", on_objects<cull_the_objects, object_bytes + 2>, Takes::points, mebi},
    {"view_masks", on_objects<mask_five_views, object_bytes + 4>, Takes::points, mebi},
    {"world_boxes", on_objects<box_the_objects, object_bytes + 24>, Takes::points, mebi},
    {"world_spheres", on_objects<sphere_the_objects, object_bytes + 16>, Takes::points, mebi},
    {"screen_sizes", on_objects<size_the_objects, object_bytes + 4>, Takes::points, mebi},
    {"cull_by_size", on_objects<drop_small_objects, object_bytes + 2>, Takes::points, mebi},
    {"nearest_w", on_objects<find_objects_w, object_bytes + 4>, Takes::points, mebi},
    {"cull_points", on_objects<cull_the_points, point_bytes + 2>, Takes::points, mebi},
    {"bounds_of", on_objects<box_the_points, point_bytes>, Takes::points, mebi},
    {"cull_meshlets", on_objects<cull_the_meshlets, 8 * sizeof(float) + 1>, Takes::points, mebi},
});

} // namespace
} // namespace bench
