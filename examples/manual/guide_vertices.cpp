// The code of docs/guide.md for the calls that give one result for each vertex.
#include "expect.hpp"
#include "guide_camera.hpp"

#include <algorithm>
#include <vector>

using namespace frusta;

namespace {

void project_a_buffer(const Projector& projector) {
    // [positions]
    struct Vertex {
        float position[3];
        float uv[2];
    };
    const std::vector<Vertex> vertices = {{{1, 1, 2}, {}}, {{-1, -1, -2}, {}}, {{2, -2, 2}, {}}};
    const Positions positions =
        Positions::interleaved(vertices[0].position, vertices.size(), sizeof(Vertex));
    // [/positions]

    // [project]
    std::vector<float> x(positions.size());
    std::vector<float> y(positions.size());
    std::vector<std::uint8_t> flags(positions.size());
    const Summary summary = projector.project(positions, {.x = x, .y = y, .flags = flags}).value();
    // Vertex 0 is at (600, 200). Vertex 1 divides to the same place, but has flag::behind.
    // [/project]
    expect(about(x[0], 600) && about(y[0], 200) && flags[0] == 0, "vertex 0 is visible");
    expect(about(x[1], 600) && (flags[1] & flag::behind) != 0, "vertex 1 is behind");
    expect(summary.any != 0 && summary.all == 0, "only some are visible");

    // [pixels]
    std::vector<std::uint32_t> offsets(x.size());
    to_pixels(x, y, {.width = 800, .height = 800}, {.offset = offsets}).value();

    std::vector<std::int32_t> fixed_x(x.size());
    std::vector<std::int32_t> fixed_y(x.size());
    const std::size_t clamped = snap(x, y, {.sub_pixel_bits = 8}, {fixed_x, fixed_y}).value();
    // [/pixels]
    expect(offsets[2] == 800 * 800 - 1, "the far corner is the last pixel");
    expect(clamped == 0 && fixed_x[0] == 600 * 256, "snapping scales by 256");

    // [errors]
    std::vector<float> too_short(positions.size() - 1);
    const Result<Summary> result = projector.project(positions, {.x = too_short});
    if (!result) {
        std::puts(message(result.error())); // Error::count_mismatch, and nothing was written.
    }
    // [/errors]
    expect(result.error() == Error::count_mismatch && too_short[0] == 0, "the call is refused");
}

void project_quantized(const Projector& projector) {
    // [quantized]
    const std::int16_t packed[][4] = {{32767, 0, 32767, 0}, {0, 0, 0, 0}}; // x, y, z, padding
    const Positions decoded = Positions::quantized(packed, 2, sizeof(packed[0]), Format::snorm16,
                                                   {.scale = {1, 1, 2}, .offset = {0, 0, 2}});
    const VertexStore store = VertexStore::create(decoded).value(); // (1, 0, 4) and (0, 0, 2)
    // [/quantized]
    expect(store.x()[0] == 1 && store.z()[0] == 4 && store.z()[1] == 2, "integers are decoded");

    // [instances]
    const float models[][12] = {{1, 0, 0, 1, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, 0},
                                {1, 0, 0, 0, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, -50}};
    ScreenStore screen = ScreenStore::create(2 * store.size()).value();
    Summary summaries[2];
    project_instances(projector, store, ModelMatrices::row_major_3x4(models[0], 2), screen,
                      summaries)
        .value();
    // summaries[1].all is not 0: the second instance need not be drawn.
    // [/instances]
    expect(about(screen.x()[0], 600) && summaries[0].any == 0 && summaries[1].all != 0,
           "one instance is in view");
}

void transform_in_place() {
    // [transform]
    const Mat4 model = translation({0, 0, 5}) * scaling({2, 1, 1});
    float point[] = {1, 1, 0};
    float normal[] = {1, 1, 0};
    transform(model, Positions::packed(point, 1), Points::packed(point, 1)).value();
    transform_normals(model, Positions::packed(normal, 1), Points::packed(normal, 1)).value();
    // point is now (2, 1, 5), and normal (0.447, 0.894, 0).
    // [/transform]
    expect(point[0] == 2 && point[1] == 1 && point[2] == 5, "the point has moved");
    expect(about(normal[0], 0.447) && about(normal[1], 0.894), "the normal has leant");
}

void go_back(const Projector& projector) {
    // [unproject]
    const Unprojector unprojector = Unprojector::of(projector).value();
    const Ray ray = unprojector.pick_ray(600, 200).value(); // From (0.5, 0.5, 1)

    const std::vector<float> depths(std::size_t{800} * 800, 0.505F);
    VertexStore cloud = VertexStore::create(depths.size()).value();
    unprojector.unproject_image({depths.data(), 800, 800}, cloud).value(); // A wall at z = 2
    // [/unproject]
    expect(about(ray.origin.x, 0.5) && about(ray.origin.z, 1), "the ray starts on the near plane");
    expect(about(cloud.z().front(), 2) && about(cloud.z().back(), 2), "the wall is flat");
}

void lend_threads(const Projector& projector) {
    // [threads]
    const auto loop = [](std::size_t count, const auto& body) {
        for (std::size_t i = 0; i < count; ++i) { // Your job system's parallel-for goes here.
            body(i);
        }
    };
    const Options options = {.parallel = ParallelFor::from(loop)};
    const Projector threaded = Projector::create(projector.matrix(), projector.viewport(),
                                                 projector.conventions(), options)
                                   .value();
    // [/threads]
    VertexStore cloud = VertexStore::create(1'000'000).value();
    std::fill(cloud.z().begin(), cloud.z().end(), 2.0F);
    std::vector<float> x(cloud.size());
    threaded.project(cloud, {.x = x}).value();
    expect(std::count(x.begin(), x.end(), 400.0F) == 1'000'000, "every part of the job is done");
}

} // namespace

int main() {
    const Projector projector = guide_projector();
    project_a_buffer(projector);
    project_quantized(projector);
    transform_in_place();
    go_back(projector);
    lend_threads(projector);
}
