#include "draw.hpp"

#include "checked.hpp"

#include <frusta/convex_volume.hpp>
#include <frusta/draw_triangles.hpp>

#include <algorithm>
#include <limits>

namespace demo {
namespace {

frusta::ConvexVolume volume_of(const View& view) {
    if (const auto* const projector = std::get_if<frusta::Projector>(&view.camera)) {
        return checked(frusta::ConvexVolume::of(checked(frusta::Frustum::of(*projector))));
    }
    return checked(frusta::ConvexVolume::of(std::get<frusta::CalibratedCamera>(view.camera)));
}

std::vector<std::uint32_t> clusters_in_view(const Scene& scene, const View& view) {
    const auto boxes = frusta::Boxes::interleaved(
        reinterpret_cast<const float*>(scene.bounds.data()), scene.bounds.size());
    std::vector<std::uint32_t> kept(boxes.size());
    kept.resize(checked(volume_of(view).cull(boxes, kept)));
    return kept;
}

/// Blends the normals at the corners of each sample's triangle.
void find_normals(const Scene& scene, const View& view, const frusta::Draws& draws,
                  std::span<const std::uint32_t> clusters, const frusta::PointImage& image,
                  Samples& samples) {
    const std::size_t count = samples.depths.size();
    std::vector<std::uint32_t> triangles(count);
    std::vector<std::uint32_t> places(count);
    samples.normals.resize(count); // Each holds its sample's weights at first.
    const auto [first, second, third] = frusta::Points::packed(&samples.normals.front().x, count);
    checked(frusta::triangle_weights(
        view.either_camera(), draws, image,
        {.weights = {first, second, third}, .triangle = triangles, .draw = places}));

    for (std::size_t i = 0; i < count; ++i) {
        if (!samples.is_covered(i)) {
            continue;
        }
        const Cluster& cluster = scene.clusters[clusters[places[i]]];
        const std::size_t corner = std::size_t{3} * triangles[i];
        const Vector inward = cluster.back_normals[triangles[i]];
        const Vector* const normals = &cluster.normals[corner];
        const auto [a, b, c] = samples.normals[i];
        const bool is_inside =
            dot(inward, view.toward_eye(cluster.positions[cluster.triangles[corner]])) > 0;
        samples.normals[i] = is_inside ? inward : normals[0] * a + normals[1] * b + normals[2] * c;
    }
}

/// Empties the samples that have no other triangle within a pixel to their right or in later rows.
void keep_only_edges(const frusta::PointImage& image, const Settings& settings, Samples& samples) {
    std::vector<std::uint32_t> shown(samples.depths.size());
    checked(image.read({.index = shown}));
    const auto side = static_cast<std::size_t>(settings.supersample);
    const std::size_t width = image.width();
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const auto differs = [&](std::size_t other) { return shown[other] != shown[i]; };
        const auto is_empty = [&](std::size_t other) { return shown[other] == image.no_point; };
        const bool on_edge = (i % width + side < width && differs(i + side)) ||
                             (i + side * width < shown.size() && differs(i + side * width)) ||
                             (i % width >= side && is_empty(i - side)) ||
                             (i >= side * width && is_empty(i - side * width));
        if (!on_edge) {
            samples.depths[i] = std::numeric_limits<float>::infinity();
        }
    }
}

void draw_clusters(const Scene& scene, const View& view, const Settings& settings,
                   frusta::PointImage& image, Samples& samples, Stages& stages) {
    Stopwatch watch;
    const std::vector<std::uint32_t> kept = clusters_in_view(scene, view);
    watch.book(stages.cull, scene.clusters.size(), kept.size());

    // The clusters all lie in the model's own space.
    const std::vector models(kept.size(),
                             std::array<float, 12>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
    std::vector<frusta::Mesh> meshes;
    std::vector<float> scratch;
    for (const Cluster& cluster : scene.clusters) {
        meshes.push_back({as_positions(cluster.positions), cluster.triangles});
        scratch.resize(std::max(scratch.size(), frusta::scratch_size(meshes.back())));
    }
    const frusta::Draws draws = {meshes, kept,
                                 frusta::ModelMatrices::row_major_3x4(
                                     reinterpret_cast<const float*>(models.data()), models.size())};
    checked(frusta::draw_triangles(view.either_camera(), draws, scratch, image, {settings.cull}));
    checked(image.read({.depth = samples.depths}, view.options()));
    for (const std::uint32_t cluster : kept) {
        watch.book(stages.draw, meshes[cluster].triangle_count(), 0);
    }

    if (settings.style == Style::wireframe) {
        keep_only_edges(image, settings, samples);
    } else {
        find_normals(scene, view, draws, kept, image, samples);
        watch.book(stages.blend, samples.depths.size(), 0);
    }
}

void draw_cloud(const frusta::Positions& points, const View& view, const Settings& settings,
                frusta::PointImage& image, Samples& samples, Stages& stages) {
    const double side = settings.supersample; // The image has a pixel for each sample.
    frusta::DrawOptions options = {.size_in_pixels = settings.point_size * side};

    frusta::BakedStore baked;
    Stopwatch watch;
    if (settings.points_per_pixel) {
        baked = checked(frusta::BakedStore::create(points, {}, view.options()));
        watch.book(stages.bake, points.size(), baked.size());
        options.points_per_pixel = *settings.points_per_pixel / (side * side);
        checked(frusta::draw_points(view.either_camera(), baked, image, options));
    } else {
        checked(frusta::draw_points(view.either_camera(), points, image, options));
    }
    checked(image.read({.depth = samples.depths}, view.options()));
    watch.book(stages.draw, points.size(), 0);
}

} // namespace

Samples draw(const Scene& scene, const View& view, const Settings& settings, Stages& stages) {
    auto image =
        checked(frusta::PointImage::create(static_cast<std::size_t>(settings.sample_columns()),
                                           static_cast<std::size_t>(settings.sample_rows())));
    Samples samples = {std::vector<float>(image.width() * image.height()), {}};
    if (settings.style == Style::points) {
        draw_cloud(scene.vertices, view, settings, image, samples, stages);
    } else {
        draw_clusters(scene, view, settings, image, samples, stages);
    }
    stages.blend.out = stages.draw.out = static_cast<std::size_t>(
        std::ranges::count_if(samples.depths, [](float depth) { return std::isfinite(depth); }));
    return samples;
}

} // namespace demo
