// The code of docs/rasterisers.md.
#include "expect.hpp"
#include "guide_camera.hpp"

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

} // namespace

int main() {
    const Projector projector = guide_projector();
    clip_a_floor(projector);
    set_up_strips(projector);
}
