// The code of docs/mesh-images.md.
#include "expect.hpp"

#include <frusta/draw_triangles.hpp>

#include <vector>

using namespace frusta;

int main() {
    const std::size_t width = 640;
    const std::size_t height = 480;
    const CalibratedCamera camera =
        CalibratedCamera::create({500, 500, 320, 240, 0, width, height},
                                 Distortion::opencv({-0.28, 0.07, 0, 0}))
            .value();
    const std::size_t center = 240 * width + 320;

    // [draw]
    const float corners[] = {-1, -1, 3, /**/ -1, 1, 3, /**/ 3, 1, 7, /**/ 3, -1, 7};
    const std::uint16_t indices[] = {0, 1, 2, /**/ 0, 2, 3};
    const Mesh mesh = {Positions::packed(corners, 4), indices};

    std::vector<float> scratch(scratch_size(mesh));
    PointImage image = PointImage::create(width, height).value();
    std::vector<float> depth(width * height);
    std::vector<std::uint32_t> triangle(width * height);

    // For each frame:
    image.clear();
    draw_triangles(camera, mesh, scratch, image).value();
    image.read({.depth = depth, .index = triangle}).value();
    // [/draw]
    expect(about(depth[center], 4) && triangle[center] == 0, "the axis meets the wall at 4");

    // [weights]
    struct Blend {
        float weights[3];
        std::uint32_t vertices[3];
    };
    std::vector<Blend> blends(width * height);
    WeightRows rows;
    for (std::size_t k = 0; k < 3; ++k) {
        rows.weights[k] = {&blends[0].weights[k], blends.size(), sizeof(Blend)};
        rows.vertices[k] = {&blends[0].vertices[k], blends.size(), sizeof(Blend)};
    }
    triangle_weights(camera, mesh, image, rows).value();

    const float warmth[] = {10, 10, 30, 30}; // At each vertex.
    const auto [w, v] = blends[center];
    const float at_center = w[0] * warmth[v[0]] + w[1] * warmth[v[1]] + w[2] * warmth[v[2]];
    // [/weights]
    expect(about(at_center, 15), "the centre is a quarter of the way along the wall");

    const Mesh meshes[] = {mesh};
    const std::uint32_t mesh_of[] = {0, 0};
    const float matrices[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1};
    const ModelMatrices models = ModelMatrices::row_major_3x4(matrices, 2);
    image.clear();
    // [draws]
    const Draws draws = {meshes, mesh_of, models};
    draw_triangles(camera, draws, scratch, image, {.cull = Cull::back}).value();

    std::vector<std::uint32_t> object(width * height); // A mask for each draw, in one image.
    triangle_weights(camera, draws, image, {.draw = object}).value();
    // [/draws]
    expect(object[center] == 1 && object[0] == PointImage::no_point, "the second draw is nearer");
}
