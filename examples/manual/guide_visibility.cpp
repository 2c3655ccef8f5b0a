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
}

void clip_a_floor(const Projector& projector) {
    // [triangles]
    const float corners[] = {0, -0.5F, -3, /**/ 1, -0.5F, 5, /**/ -1, -0.5F, 5}; // One is behind.
    const std::uint16_t indices[] = {0, 1, 2};
    const Mesh mesh = {Positions::packed(corners, 3), indices};

    std::vector<float> scratch(scratch_size(mesh));
    std::vector<ScreenTriangle> pieces(mesh.indices.size() / 3 * max_pieces_per_triangle);
    pieces.resize(clip_triangles(projector, mesh, scratch, pieces, {.cull = Cull::back}).value());

    // An attribute at a corner of a piece, from its values at the mesh's vertices:
    const float values[] = {-3, 5, 5};
    const std::uint16_t* source = &indices[std::size_t{3} * pieces[0].source];
    const float* weights = pieces[0].vertices[0].weights;
    const float value = weights[0] * values[source[0]] + weights[1] * values[source[1]] +
                        weights[2] * values[source[2]];
    // [/triangles]
    expect(pieces.size() == 2, "the near plane leaves a four-sided piece");
    expect(about(value, 1 / pieces[0].vertices[0].inv_w), "the interpolated z equals w");
}

} // namespace

int main() {
    const Projector projector = guide_projector();
    cull_boxes(projector);
    keep_visible_points(projector);
    clip_a_floor(projector);
}
