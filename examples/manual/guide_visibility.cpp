// The code of docs/guide.md for the calls that keep only what can be seen.
#include "expect.hpp"
#include "guide_camera.hpp"

#include <vector>

using namespace frusta;

namespace {

void cull_boxes(const Projector& projector) {
    // [cull]
    const float bounds[][6] = {{-1, -1, -9, 1, 1, -7}, {-1, -1, 4, 1, 1, 6}}; // min, then max
    const Boxes boxes = Boxes::interleaved(bounds[0], 2);

    const Frustum frustum = Frustum::of(projector).value();
    std::vector<std::uint32_t> kept(boxes.size());
    kept.resize(frustum.cull(boxes, kept).value()); // {1}
    // [/cull]
    expect(kept == std::vector<std::uint32_t>{1}, "the box in front is kept");

    // [rects]
    float left[2];
    float right[2];
    std::uint8_t hidden[2];
    project_boxes(projector, boxes, {.min_x = left, .max_x = right, .flags = hidden}).value();
    // Box 1 spans x from 300 to 500.
    // [/rects]
    expect(hidden[0] != 0 && hidden[1] == 0 && about(left[1], 300) && about(right[1], 500),
           "its near face bounds it");
}

void keep_visible_points(const Projector& projector) {
    const float points[] = {-1, -1, -2, 1, 1, 2, 2.02F, 0, 2, 9, 0, 2};
    const Positions cloud = Positions::packed(points, 4);
    // [visible]
    std::vector<float> x(cloud.size());
    std::vector<float> y(cloud.size());
    std::vector<std::uint32_t> index(cloud.size());
    const std::size_t count =
        project_visible(projector, cloud, {.x = x, .y = y, .index = index}, {.margin = 8}).value();
    // [/visible]
    expect(count == 2 && index[0] == 1 && index[1] == 2 && about(x[1], 804), "two points are kept");

    std::size_t drawn = 0;
    const auto draw = [&](std::span<const float> xs, std::span<const float>) {
        drawn += xs.size();
    };
    // [pieces]
    float piece_x[4096];
    float piece_y[4096];
    const auto receive = [&](std::size_t size) { draw({piece_x, size}, {piece_y, size}); };
    project_visible_in_pieces(projector, cloud, {.x = piece_x, .y = piece_y}, receive).value();
    // [/pieces]
    expect(drawn == 1, "one point is in view without the margin");
}

} // namespace

int main() {
    const Projector projector = guide_projector();
    cull_boxes(projector);
    keep_visible_points(projector);
}
