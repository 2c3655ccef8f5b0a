#include "scene.hpp"

#include "checked.hpp"

#include <algorithm>
#include <span>

namespace demo {
namespace {

/// A corner is shaded flat where its face is further than about 35 degrees from the average.
constexpr float crease_cosine = 0.82F;

struct Triangle {
    std::uint32_t corners[3];
    Vector center;
    Vector normal;
};

struct Surface {
    std::vector<Vector> positions;
    std::vector<Vector> normals;
    std::vector<Triangle> triangles;
};

Bounds including(const Bounds& box, Vector p) {
    return {{std::min(box.min.x, p.x), std::min(box.min.y, p.y), std::min(box.min.z, p.z)},
            {std::max(box.max.x, p.x), std::max(box.max.y, p.y), std::max(box.max.z, p.z)}};
}

template <class Range, class PointOf>
Bounds bounds_of(const Range& range, PointOf point_of) {
    Bounds box = {point_of(range.front()), point_of(range.front())};
    for (const auto& element : range) {
        box = including(box, point_of(element));
    }
    return box;
}

template <class T>
void sort_and_drop_repeats(std::vector<T>& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

Surface surface_of(const model::Model& model) {
    double radius = 0;
    for (const auto& [x, y, z] : model.positions) {
        radius = std::max(radius, std::hypot(double{x}, double{y}, double{z}));
    }
    const auto fitted = [&](float value) {
        return radius > 0 ? static_cast<float>(value / radius) : 0;
    };

    Surface surface;
    for (const auto& [x, y, z] : model.positions) {
        surface.positions.push_back({fitted(x), fitted(y), fitted(z)});
    }
    surface.normals.resize(surface.positions.size());
    for (std::size_t i = 0; i < model.indices.size(); i += 3) {
        const std::uint32_t* corners = &model.indices[i];
        const Vector a = surface.positions[corners[0]];
        const Vector b = surface.positions[corners[1]];
        const Vector c = surface.positions[corners[2]];
        const Vector area = cross(b - a, c - a);
        surface.triangles.push_back(
            {{corners[0], corners[1], corners[2]}, (a + b + c) * (1.0F / 3), normalized(area)});
        for (const std::uint32_t corner : std::span(corners, 3)) {
            surface.normals[corner] = surface.normals[corner] + area;
        }
    }
    for (Vector& normal : surface.normals) {
        normal = normalized(normal);
    }
    return surface;
}

Cluster cluster_of(const Surface& surface, std::span<const Triangle> triangles) {
    std::vector<std::uint32_t> used;
    for (const Triangle& triangle : triangles) {
        used.insert(used.end(), std::begin(triangle.corners), std::end(triangle.corners));
    }
    sort_and_drop_repeats(used);

    Cluster cluster;
    for (const std::uint32_t vertex : used) {
        cluster.positions.push_back(surface.positions[vertex]);
    }
    for (const Triangle& triangle : triangles) {
        cluster.back_normals.push_back(triangle.normal * -1);
        for (const std::uint32_t vertex : triangle.corners) {
            const auto place = std::lower_bound(used.begin(), used.end(), vertex) - used.begin();
            cluster.triangles.push_back(static_cast<std::uint16_t>(place));
            const Vector smooth = surface.normals[vertex];
            const bool on_crease = dot(smooth, triangle.normal) < crease_cosine;
            cluster.normals.push_back(on_crease ? triangle.normal : smooth);
        }
    }
    return cluster;
}

/// Halves the triangles across their longest extent until each part fits a cluster.
void add_clusters(Scene& scene, const Surface& surface, std::span<Triangle> triangles) {
    if (triangles.size() <= most_triangles_per_cluster) {
        const Cluster& cluster = scene.clusters.emplace_back(cluster_of(surface, triangles));
        scene.bounds.push_back(bounds_of(cluster.positions, [](Vector p) { return p; }));
        return;
    }
    const Bounds box = bounds_of(triangles, [](const Triangle& t) { return t.center; });
    const Vector size = box.max - box.min;
    const auto axis = size.x >= std::max(size.y, size.z) ? &Vector::x
                      : size.y >= size.z                 ? &Vector::y
                                                         : &Vector::z;
    const std::size_t half = triangles.size() / 2;
    std::nth_element(
        triangles.begin(), triangles.subspan(half).begin(), triangles.end(),
        [axis](const Triangle& a, const Triangle& b) { return a.center.*axis < b.center.*axis; });
    add_clusters(scene, surface, triangles.first(half));
    add_clusters(scene, surface, triangles.subspan(half));
}

} // namespace

Scene prepare_scene(const model::Model& model) {
    Surface surface = surface_of(model);
    Scene scene;
    scene.vertices = checked(frusta::VertexStore::create(as_positions(surface.positions)));
    scene.triangles = surface.triangles.size();
    if (scene.triangles > 0) {
        add_clusters(scene, surface, surface.triangles);
    }
    return scene;
}

} // namespace demo
