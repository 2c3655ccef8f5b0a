#include "guarantees/every_call.hpp"

#include "support/pinned_hash.hpp"
#include "support/scenes.hpp"

namespace frusta::test {
namespace {

constexpr std::size_t count = 70001;

struct Scene {
    Random random{26};
    Cloud cloud = random_cloud(random, count);
    Shell shell = random_shell(random, 96);
    Cloud large_cloud = random_cloud(random, 4 * count);
    BakedStore baked = BakedStore::create(large_cloud.positions()).value();
    Camera camera = {simple_camera().matrix * translation({1, 0, 4}), Viewport::sized(800, 800),
                     Conventions::direct3d()};
};

} // namespace

std::vector<std::uint64_t> hashes_of_every_call(const Options& options) {
    static const Scene scene;
    const Projector projector = scene.camera.projector(options);
    const Positions positions = scene.cloud.positions();
    ScreenStore screen = ScreenStore::create(count).value();
    std::vector<std::uint32_t> words(4 * count);
    const Points points = {screen.x(), screen.y(), screen.depth()};

    std::vector<std::uint64_t> hashes;
    const auto hash_screen = [&](std::size_t size = count) {
        pinned::Hash hash;
        hash.add(screen, size);
        hashes.push_back(hash.value());
    };
    const auto hash_words = [&](std::size_t size) {
        pinned::Hash hash;
        for (const std::uint32_t word : std::span(words).first(size)) {
            hash.add(word);
        }
        hashes.push_back(hash.value());
    };

    hashes.push_back(projector.project(positions, screen)->any);
    hash_screen();
    to_pixels(screen.x(), screen.y(), {800, 800}, {.offset = {words.data(), count}}, options)
        .value();
    hash_words(count);
    hashes.push_back(*snap(screen.x(), screen.y(), {8, 17}, {}, options));
    scene.camera.unprojector(options).unproject(positions, points).value();
    hash_screen();
    scene.camera.unprojector(options)
        .unproject_image({scene.cloud.floats.data(), 700, 100}, points.slice(0, 70000))
        .value();
    hash_screen();

    Cloud in_place = scene.cloud;
    const Points over_itself = Points::packed(in_place.floats.data(), count);
    transform_normals(scaling({1, 2, 3}), in_place.positions(), over_itself, Normalize::yes,
                      options)
        .value();
    projector.project(in_place.positions(), screen).value();
    hash_screen();

    for (const std::size_t vertices : {20U, 700U, 70000U}) {
        const std::size_t instances = 70000 / vertices;
        std::vector<Summary> summaries(instances);
        project_instances(projector, positions.slice(0, vertices),
                          ModelMatrices::row_major_3x4(scene.cloud.floats.data(), instances),
                          screen.slice(0, 70000), summaries)
            .value();
        hashes.push_back(summaries.back().any);
        hash_screen();
    }

    const Boxes boxes = {positions, positions};
    project_boxes(projector, boxes, {screen.x(), screen.y(), {}, {}, screen.depth()}).value();
    hash_screen();
    hash_words(*scene.camera.frustum(options).cull(boxes, words));
    hash_screen(*project_visible(projector, positions, {screen.x(), screen.y(), screen.depth()}));
    hash_words(*project_visible(projector, scene.baked, {.index = words}));

    const Mesh mesh = scene.shell.mesh();
    std::vector<float> scratch(scratch_size(mesh));
    hash_words(*cull_triangles(projector, mesh, scratch, words, {Cull::back}));
    const auto hash_sources = [&](const auto& primitives, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            words[i] = primitives[i].source ^ canonical_bits(primitives[i].vertices[1].x);
        }
        hash_words(size);
    };
    std::vector<ScreenTriangle> triangles(count);
    hash_sources(triangles, *clip_triangles(projector, mesh, scratch, triangles));
    std::vector<ScreenLine> lines(count);
    hash_sources(lines, *clip_lines(projector, mesh, scratch, lines));
    return hashes;
}

} // namespace frusta::test
