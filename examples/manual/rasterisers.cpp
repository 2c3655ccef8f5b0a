// The code of docs/rasterisers.md.
#include "expect.hpp"
#include "guide_camera.hpp"

#include <frusta/screen_rects.hpp>
#include <frusta/triangle_setup.hpp>

#include <vector>

using namespace frusta;

namespace {

void clip_a_floor(const Projector& projector) {
    // [clip]
    const float corners[] = {0, -0.5F, -3, /**/ 1, -0.5F, 5, /**/ -1, -0.5F, 5}; // One is behind.
    const std::uint16_t indices[] = {0, 1, 2};
    const Mesh mesh = {Positions::packed(corners, 3), indices};

    std::vector<float> scratch(scratch_size(mesh));
    std::vector<ScreenTriangle> pieces(mesh.triangle_count() * max_pieces_per_triangle);
    pieces.resize(clip_triangles(projector, mesh, scratch, pieces, {.cull = Cull::back}).value());

    // An attribute at a corner of a piece, from its values at the mesh's vertices:
    const float values[] = {-3, 5, 5};
    const auto [a, b, c] = mesh.triangle_vertices(pieces[0].source).value();
    const float* weights = pieces[0].vertices[0].weights;
    const float value = weights[0] * values[a] + weights[1] * values[b] + weights[2] * values[c];
    // [/clip]
    expect(pieces.size() == 2, "the near plane leaves a four-sided piece");
    expect(about(value, 1 / pieces[0].vertices[0].inv_w), "the interpolated z equals w");
}

void set_up_strips(const Projector& projector) {
    const float floats[] = {0, 0, 0, -1, -1, 4, 1, -1, 4, -1, 1, 4, 1, 1, 4, 9, -1, 4, 9, 1, 4};
    const Positions positions = Positions::packed(floats, 7);
    // [draws]
    const std::uint8_t indices[] = {0, 1, 2, 3, 0xFF, 1, 4, 3, 5};
    const Mesh mesh = {.positions = positions,
                       .indices = indices,
                       .topology = Topology::strip,
                       .primitive_restart = true,
                       .base_vertex = 1};
    const Mesh outline = Mesh::unindexed(positions.slice(1, 3), Topology::loop);
    // [/draws]
    std::vector<float> scratch(scratch_size(mesh));
    expect(count_clipped_lines(projector, outline, scratch).value() == 3, "the loop is closed");

    double covered = 0;
    std::vector<std::uint32_t> drawn;
    const auto rasterise = [&](const auto& x, const auto& y, const auto& inv_w,
                               const std::uint32_t* sources, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            covered += std::abs((x[1][i] - x[0][i]) * (y[2][i] - y[0][i]) -
                                (x[2][i] - x[0][i]) * (y[1][i] - y[0][i])) /
                       2;
            expect(inv_w[0][i] == 0.25F, "the strips are 4 away");
            drawn.push_back(sources[i]);
        }
    };
    // [setup]
    float x[3][512];
    float y[3][512];
    float inv_w[3][512];
    std::uint32_t sources[512];
    TriangleArrays out = {.source = sources};
    for (std::size_t c = 0; c < 3; ++c) {
        out.corners[c] = {.x = x[c], .y = y[c], .inv_w = inv_w[c]};
    }
    const auto draw = [&](std::size_t count) { rasterise(x, y, inv_w, sources, count); };
    setup_triangles_in_pieces(projector, mesh, scratch, out, draw,
                              {.cull = Cull::back, .guard_band = 4096})
        .value();
    // [/setup]
    expect(drawn == std::vector<std::uint32_t>{0, 1, 5, 6}, "each strip gives two triangles");
    expect(about(covered, 1000 * 200, 1), "the guard band leaves them whole");
}

void clamp_a_caster() {
    const Conventions conventions = Conventions::direct3d();
    const Projector light = Projector::create(orthographic({8, 8, 10, 20}, conventions).value(),
                                              Viewport::sized(1024, 1024), conventions)
                                .value();
    const float corners[] = {0, 0, 2, /**/ 1, 0, 2, /**/ 0, 1, 3};
    const Mesh caster = Mesh::unindexed(Positions::packed(corners, 3));
    std::vector<float> scratch(scratch_size(caster));
    // [clamp]
    std::vector<ScreenTriangle> pieces(caster.triangle_count() * max_pieces_per_clamped_triangle);
    pieces.resize(clip_triangles(light, caster, scratch, pieces, {.depth_clamp = true}).value());
    // [/clamp]
    expect(pieces.size() == 1 && pieces[0].vertices[0].depth == 0, "it lies on the near plane");
}

void set_up_a_list(const Projector& projector) {
    const float corners[] = {0, 0, 4, /**/ 1, 0, 4, /**/ 0, 1, 4};
    const Mesh meshes[] = {Mesh::unindexed(Positions::packed(corners, 3))};
    const std::uint32_t mesh_of[] = {0, 0, 0};
    const float matrices[3][12] = {{1, 0, 0, 0, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, 0},
                                   {1, 0, 0, 99, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, 0},
                                   {-1, 0, 0, 0, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, 0}};
    const auto models = ModelMatrices::row_major_3x4(matrices[0], 3);
    const std::uint32_t kept[] = {0, 2};
    std::vector<std::uint32_t> shaded;
    const auto shade = [&](std::uint32_t object, std::uint32_t) { shaded.push_back(object); };
    // [list]
    const Draws draws = Draws(meshes, mesh_of, models).subset(kept);
    std::vector<float> scratch(scratch_size(draws));
    std::uint32_t source[512];
    std::uint32_t draw[512];
    const TriangleArrays out = {.source = source, .draw = draw}; // And the corners, as above.
    const auto receive = [&](std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            shade(kept[draw[i]], source[i]);
        }
    };
    setup_triangles_in_pieces(projector, draws, scratch, out, receive, {.cull = Cull::back})
        .value();
    // [/list]
    expect(shaded == std::vector<std::uint32_t>{0, 2}, "the mirrored one shows its front too");
}

void test_a_box(const Projector& projector) {
    const float ends[] = {-1, -1, 6, /**/ 1, 1, 8};
    const Boxes boxes = Boxes::interleaved(ends, 1);
    const auto farthest_w_in = [](float, float, float, float) { return 5.0F; };
    // [occlusion]
    float x[2][1];
    float y[2][1];
    float w[1];
    std::uint8_t flags[1];
    project_boxes(projector, boxes, {x[0], y[0], x[1], y[1], {}, flags, w}).value();
    const bool hidden = flags[0] != 0 || farthest_w_in(x[0][0], y[0][0], x[1][0], y[1][0]) < w[0];
    // [/occlusion]
    expect(hidden && flags[0] == 0 && about(w[0], 6), "a wall at 5 hides a box from 6");
}

} // namespace

int main() {
    const Projector projector = guide_projector();
    clip_a_floor(projector);
    set_up_strips(projector);
    clamp_a_caster();
    set_up_a_list(projector);
    test_a_box(projector);
}
