// The code of docs/viewers.md.
#include "expect.hpp"
#include "guide_camera.hpp"

#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

#include <vector>

using namespace frusta;

namespace {

// At the centre, behind that, to the right, and behind the eye.
constexpr float points[] = {0, 0, 2, /**/ 0, 0, 5, /**/ 1, 0, 2, /**/ 0, 0, -1};
constexpr std::size_t width = 800;
constexpr std::size_t height = 800;
constexpr std::size_t center = 400 * width + 400;

void draw_and_hide(const Projector& projector, const Positions& cloud) {
    // [draw]
    PointImage image = PointImage::create(width, height).value();
    std::vector<float> depth(width * height);
    std::vector<std::uint32_t> index(width * height);

    // For each frame:
    image.clear();
    draw_points(projector, cloud, image).value();
    image.read({.depth = depth, .index = index}).value();
    // [/draw]
    expect(index[center] == 0 && about(depth[center], 0.505), "the nearer point wins");
    expect(index[0] == PointImage::no_point, "a corner is empty");

    // [hidden]
    std::vector<Sight> sights(cloud.size());
    find_hidden(projector, cloud, image, sights, {.radius = 3}).value();
    // Each is Sight::seen, Sight::hidden or Sight::out_of_view.
    // [/hidden]
    expect(sights == std::vector{Sight::seen, Sight::hidden, Sight::seen, Sight::out_of_view},
           "the second point is hidden");
}

void bake(const Projector& projector, const Positions& cloud) {
    PointImage image = PointImage::create(width, height).value();
    // [bake]
    const BakedStore baked = BakedStore::create(cloud, {}, projector.options()).value();
    draw_points(projector, baked, image, {.points_per_pixel = 5}).value();
    // [/bake]
    std::vector<std::uint32_t> index(width * height);
    image.read({.index = index}).value();
    expect(index[center] == 0 && index[center + 200] == 2, "indices are those of the input");
}

void read_survey() {
    const std::int32_t records[] = {123456789, 0, 0, 0, 0};
    const std::size_t count = 1;
    const std::size_t record_length = sizeof records;
    // [survey]
    const SurveyScale header = {.scale = {0.001, 0.001, 0.001}, .offset = {500000, 0, 0}};
    const Positions cloud = Positions::survey(records, count, record_length, header);
    // [/survey]
    expect(about(bounds_of(cloud).value().max.x, 623456.789, 1e-6), "millimetres are kept");
}

void select_some(const Projector& projector, const Positions& cloud) {
    // [select]
    const ScreenArea dragged = {700, 300, 500, 450};
    std::vector<std::uint32_t> selected(cloud.size());
    selected.resize(select_points(projector, dragged, cloud, selected).value());

    const Plane slab[] = {{{0, 0, 1}, -4}, {{0, 0, -1}, 6}}; // z from 4 to 6
    const std::size_t in_slab = count_selected(ConvexVolume::create(slab).value(), cloud).value();

    const std::optional<PickedPoint> picked =
        pick_point(projector, {.x = 403, .y = 398, .radius = 8}, cloud).value();
    // [/select]
    expect(selected == std::vector<std::uint32_t>{2} && in_slab == 1, "each selects one point");
    expect(picked && picked->index == 0, "the nearer of two points at the cursor is picked");

    // [lasso]
    const ScreenCorner drawn[] = {{350, 350}, {700, 300}, {650, 500}, {500, 380}, {380, 480}};
    selected.resize(cloud.size());
    selected.resize(select_points(projector, Lasso(drawn), cloud, selected).value());
    // [/lasso]
    expect(selected == std::vector<std::uint32_t>{0, 1, 2}, "a lasso takes hidden points too");
}

} // namespace

int main() {
    const Projector projector = guide_projector();
    const Positions cloud = Positions::packed(points, 4);
    draw_and_hide(projector, cloud);
    bake(projector, cloud);
    read_survey();
    select_some(projector, cloud);
}
