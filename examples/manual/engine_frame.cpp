// An engine's frame, and the code of docs/engines.md: 100,000 moving objects are culled for a
// camera and four shadow cascades, each gets a level of detail, and those in view are projected.
#include "expect.hpp"

#include <frusta/baked_boxes.hpp>
#include <frusta/cameras.hpp>
#include <frusta/depth_order.hpp>
#include <frusta/draws.hpp>
#include <frusta/level_of_detail.hpp>
#include <frusta/object_culling.hpp>
#include <frusta/screen_store.hpp>
#include <frusta/single_point.hpp>

#include <algorithm>
#include <vector>

using namespace frusta;

namespace {

constexpr Conventions conventions = Conventions::vulkan();
constexpr Vec3 sunlight = {0.6, -0.5, 0.3};
constexpr double splits[] = {0.5, 15, 40, 120, 400};

// [entity]
struct Entity {
    float model[16]; // Column-major, as glm::mat4.
    float box[6];    // In the model's own space: min, then max.
    std::uint32_t mesh;
    std::uint32_t views;
    float pixels;
};

Objects objects_of(const std::vector<Entity>& all) {
    return {Boxes::interleaved(all[0].box, all.size(), sizeof(Entity)),
            ModelMatrices::column_major_4x4(all[0].model, all.size(), sizeof(Entity))};
}
// [/entity]

/// Posts of several heights on a grid of 400 by 250, each spinning and circling its own place.
void animate(std::vector<Entity>& entities, float time) {
    for (std::size_t i = 0; i < entities.size(); ++i) {
        const std::size_t row = i / 400;
        const float angle = time + static_cast<float>(i % 17);
        const float c = std::cos(angle);
        const float s = std::sin(angle);
        const float x = 3 * (static_cast<float>(i % 400) - 200) + c;
        const float z = 3 * (static_cast<float>(row) - 125) + s;
        const float height = 0.2F + static_cast<float>(i % 7);
        entities[i] = {{c, 0, -s, 0, 0, height, 0, 0, s, 0, c, 0, x, 0, z, 1},
                       {-0.2F, 0, -0.2F, 0.2F, 1, 0.2F},
                       static_cast<std::uint32_t>(i % 2),
                       0,
                       0};
    }
}

Mat4 lens_between(double z_near, double z_far) {
    return perspective({radians(60), 16.0 / 9, z_near, z_far}, conventions).value();
}

/// The camera's volume, then the casters of each cascade.
std::vector<ConvexVolume> views_of(const Projector& camera, const Mat4& view) {
    // [views]
    std::vector<ConvexVolume> views = {ConvexVolume::of(Frustum::of(camera).value()).value()};
    for (std::size_t i = 0; i < 4; ++i) {
        const Mat4 lens = lens_between(splits[i], splits[i + 1]);
        const Frustum slice = Frustum::create(lens * view, conventions).value();
        views.push_back(ConvexVolume::casters(slice, sunlight).value());
    }
    // [/views]
    return views;
}

/// For each view, the entities to draw at each of three levels of detail.
struct DrawLists {
    std::vector<std::uint32_t> of[5][3];

    std::size_t count(std::size_t view) const {
        return of[view][0].size() + of[view][1].size() + of[view][2].size();
    }
};

DrawLists plan_frame(const Projector& camera, std::span<const ConvexVolume> views,
                     std::vector<Entity>& entities) {
    DrawLists lists;
    // [frame]
    const Objects objects = objects_of(entities);
    view_masks(views, objects, {&entities[0].views, entities.size(), sizeof(Entity)}).value();
    screen_sizes(camera, objects, {&entities[0].pixels, entities.size(), sizeof(Entity)}).value();

    for (std::uint32_t i = 0; i < entities.size(); ++i) {
        const Entity& entity = entities[i];
        const std::size_t level = entity.pixels > 100 ? 0 : (entity.pixels > 20 ? 1 : 2);
        for (std::size_t v = 0; v < views.size(); ++v) {
            if ((entity.views >> v & 1) != 0 && entity.pixels >= 2) {
                lists.of[v][level].push_back(i);
            }
        }
    }
    // [/frame]
    return lists;
}

void check_frame(const Projector& camera, const std::vector<Entity>& entities,
                 const DrawLists& lists) {
    const Objects objects = objects_of(entities);
    // [one-view]
    std::vector<std::uint32_t> kept(objects.size());
    kept.resize(cull_by_size(camera, objects, 2, kept).value()); // In view, and 2 pixels or more.

    std::vector<std::uint32_t> scratch(sort_scratch_size(kept.size()));
    std::vector<std::uint32_t> order(kept.size());
    order.resize(sort_by_depth(camera, objects.subset(kept), scratch, order).value());
    const Entity& nearest = entities[kept[order.front()]];
    // [/one-view]
    std::vector<float> distance(objects.size());
    nearest_w(camera, objects, distance).value();
    expect(kept.size() == lists.count(0), "one view alone keeps the same objects");
    expect(kept.size() > 1000 && kept.size() < entities.size() / 3, "most objects are culled");
    expect(nearest.pixels > entities[kept[order.back()]].pixels, "near objects are larger");
    expect(std::ranges::all_of(
               kept, [&](std::uint32_t i) { return entities[i].views > 1 || distance[i] > 399; }),
           "whatever is seen short of the far plane casts a shadow in some cascade");
    expect(std::ranges::any_of(entities, [](const Entity& e) { return (e.views & 3) == 2; }),
           "some objects out of view cast shadows into it");
}

/// Every other post comes to a point.
constexpr float post[] = {-0.2F, 0, -0.2F, 0.2F, 0, -0.2F, 0.2F, 0, 0.2F, -0.2F, 0, 0.2F,
                          -0.2F, 1, -0.2F, 0.2F, 1, -0.2F, 0.2F, 1, 0.2F, -0.2F, 1, 0.2F};
constexpr float spike[] = {-0.2F, 0, -0.2F, 0.2F, 0, -0.2F, 0.2F, 0, 0.2F, -0.2F, 0, 0.2F, 0, 1, 0};

std::size_t project_frame(const Projector& camera, const std::vector<Entity>& entities) {
    const Positions meshes[] = {Positions::packed(post, 8), Positions::packed(spike, 5)};
    ScreenStore screen = ScreenStore::create(8 * entities.size()).value();
    // [two-calls]
    const Objects objects = objects_of(entities);
    const Draws draws = {
        meshes, {&entities[0].mesh, entities.size(), sizeof(Entity)}, objects.models()};
    std::vector<std::uint32_t> kept(entities.size());
    std::vector<std::uint32_t> starts(entities.size());

    kept.resize(cull_objects(Frustum::of(camera).value(), objects, kept).value());
    const std::size_t vertices =
        project_draws(camera, draws.subset(kept), screen, {.starts = starts}).value();
    // Vertex v of entity kept[i] is element starts[i] + v of `screen`.
    // [/two-calls]

    const std::size_t last = kept.size() - 1;
    const Positions& mesh = meshes[entities[kept[last]].mesh];
    ScreenStore alone = ScreenStore::create(mesh.size()).value();
    camera.with_model(objects.models(), kept[last])->project(mesh, alone).value();
    expect(starts[last] + mesh.size() == vertices, "the last draw ends the results");
    expect(alone.x()[0] == screen.x()[starts[last]], "a draw has the bits of a single call");
    return vertices;
}

void cull_still_world(std::span<const ConvexVolume> views, const std::vector<Entity>& entities) {
    // [baked]
    const BakedBoxes world = BakedBoxes::create(objects_of(entities)).value();
    std::vector<std::uint32_t> kept(world.size());
    std::vector<std::uint32_t> masks(world.size());

    // For each frame, either one view or all of them:
    const std::size_t in_first = views[0].cull(world, kept).value();
    const std::size_t in_any = view_masks(views, world, kept, masks).value();
    // Bit v of masks[i] says that view v keeps entity kept[i].
    // [/baked]
    expect(in_first > 1000 && in_first < in_any, "the cascades keep more than the camera");
    for (std::size_t i = 0; i < in_any; ++i) {
        expect(masks[i] == entities[kept[i]].views, "baking changes no mask");
    }
}

/// The camera looks away from the goal in every frame.
void mark_goal(const Projector& camera) {
    // [marker]
    const Vec3 goal = {-50, 0, 20};
    const ScreenPoint pixel = project_point(camera, goal); // Visible if its flags are 0.
    const ScreenMarker marker = place_marker(camera, goal, {.inset = 16}).value();
    // [/marker]
    expect(pixel.flags != 0 && marker.at_edge, "a goal out of sight is marked at the edge");
    expect(marker.x >= 16 && marker.x <= 1904, "the marker keeps its inset");
}

} // namespace

int main() {
    std::vector<Entity> entities(100'000);
    for (int frame = 0; frame < 3; ++frame) {
        animate(entities, static_cast<float>(frame));
        const Vec3 heading = {std::sin(frame), -0.1, -std::cos(frame)};
        const Mat4 view = look_along({0, 4, 0}, heading, {0, 1, 0}, conventions).value();
        const Projector camera = Projector::create(lens_between(splits[0], splits[4]) * view,
                                                   Viewport::sized(1920, 1080), conventions)
                                     .value();
        const DrawLists lists = plan_frame(camera, views_of(camera, view), entities);
        check_frame(camera, entities, lists);
        mark_goal(camera);
        if (frame == 0) {
            cull_still_world(views_of(camera, view), entities);
        }
        std::printf("Frame %d: %zu vertices in view\n", frame, project_frame(camera, entities));
        std::printf(
            "Frame %d: %zu fine, %zu medium and %zu coarse; %zu, %zu, %zu and %zu casters\n", frame,
            lists.of[0][0].size(), lists.of[0][1].size(), lists.of[0][2].size(), lists.count(1),
            lists.count(2), lists.count(3), lists.count(4));
    }
}
