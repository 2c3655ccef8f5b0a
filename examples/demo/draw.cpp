#include "draw.hpp"

#include "checked.hpp"

#include <frusta/frustum.hpp>
#include <frusta/lines.hpp>
#include <frusta/pixels.hpp>
#include <frusta/triangles.hpp>
#include <frusta/visible.hpp>

#include <algorithm>

namespace demo {
namespace {

/// The canvas scissors, so a triangle that overhangs it by less than this need not be cut.
constexpr double guard_band = 1024;
constexpr std::size_t points_per_batch = 4096;

/// Works through the scene in batches that stay in the cache.
class Painter {
public:
    Painter(const frusta::Projector& projector, const Settings& settings, Canvas& canvas,
            Stages& stages)
        : projector_(projector), settings_(settings), canvas_(canvas), stages_(stages) {}

    void draw_clusters(const Scene& scene) {
        const auto frustum = checked(frusta::Frustum::of(projector_));
        const auto boxes = frusta::Boxes::interleaved(
            reinterpret_cast<const float*>(scene.bounds.data()), scene.bounds.size());
        std::vector<std::uint32_t> kept(boxes.size());
        kept.resize(checked(frustum.cull(boxes, kept)));
        watch_.book(stages_.cull, boxes.size(), kept.size());

        for (const std::uint32_t cluster : kept) {
            if (settings_.style == Style::solid) {
                draw_triangles(scene.clusters[cluster]);
            } else {
                draw_edges(scene.clusters[cluster]);
            }
        }
    }

    void draw_points(const frusta::Positions& points) {
        const double diameter = settings_.point_size * settings_.supersample;
        std::vector<float> x(points_per_batch);
        std::vector<float> y(points_per_batch);
        std::vector<float> depth(points_per_batch);
        for (std::size_t first = 0; first < points.size(); first += points_per_batch) {
            const auto batch =
                points.slice(first, std::min(points_per_batch, points.size() - first));
            const std::size_t count = checked(frusta::project_visible(
                projector_, batch, {x, y, depth}, {.margin = diameter / 2}));
            watch_.book(stages_.project, batch.size(), count);

            snap({x.data(), count}, {y.data(), count}, 0, 1);
            for (std::size_t i = 0; i < count; ++i) {
                corners_[i].depth = depth[i];
                canvas_.draw_disc(corners_[i], diameter);
            }
            watch_.book(stages_.draw, count, 0);
        }
    }

private:
    void draw_triangles(const Cluster& cluster) {
        const frusta::Mesh mesh = {as_positions(cluster.positions), cluster.triangles};
        scratch_.resize(frusta::scratch_size(mesh));
        const std::size_t count =
            checked(frusta::clip_triangles(projector_, mesh, scratch_, triangles_,
                                           {.cull = settings_.cull, .guard_band = guard_band}));
        watch_.book(stages_.project, cluster.triangles.size() / 3, count);

        snap_corners(triangles_, count);
        for (std::size_t i = 0; i < count; ++i) {
            const frusta::ScreenTriangle& piece = triangles_[i];
            const Vector* normals = &cluster.normals[std::size_t{3} * piece.source];
            std::array<Corner, 3> corners;
            for (std::size_t k = 0; k < 3; ++k) {
                const float* weights = piece.vertices[k].weights;
                const Vector normal =
                    normals[0] * weights[0] + normals[1] * weights[1] + normals[2] * weights[2];
                corners[k] = corner(piece, i, k);
                corners[k].normal =
                    piece.front_facing ? normal : cluster.back_normals[piece.source];
            }
            canvas_.draw_triangle(corners);
        }
        watch_.book(stages_.draw, count, 0);
    }

    void draw_edges(const Cluster& cluster) {
        const frusta::Mesh mesh = {as_positions(cluster.positions), cluster.edges};
        scratch_.resize(frusta::scratch_size(mesh));
        const std::size_t count = checked(frusta::clip_lines(projector_, mesh, scratch_, lines_));
        watch_.book(stages_.project, cluster.edges.size() / 2, count);

        snap_corners(lines_, count);
        for (std::size_t i = 0; i < count; ++i) {
            canvas_.draw_line(corner(lines_[i], i, 0), corner(lines_[i], i, 1),
                              settings_.supersample);
        }
        watch_.book(stages_.draw, count, 0);
    }

    /// Fills the x and y of every `step`th element of `corners_`, from `first` on.
    void snap(const frusta::Strided<const float>& x, const frusta::Strided<const float>& y,
              std::size_t first, std::size_t step) {
        const std::size_t stride = step * sizeof(Corner);
        const frusta::SnappedPoints out = {{&corners_[first].x, x.size(), stride},
                                           {&corners_[first].y, y.size(), stride}};
        const std::size_t clamped =
            checked(frusta::snap(x, y, {sub_pixel_bits, range_bits}, out, projector_.options()));
        if (clamped > 0) {
            throw std::logic_error("a corner lies beyond the guard band");
        }
        watch_.book(stages_.snap, x.size(), x.size());
    }

    template <class Shape>
    void snap_corners(const std::vector<Shape>& shapes, std::size_t count) {
        const auto& vertices = shapes.front().vertices;
        for (std::size_t k = 0; k < std::size(vertices); ++k) {
            snap({&vertices[k].x, count, sizeof(Shape)}, {&vertices[k].y, count, sizeof(Shape)}, k,
                 std::size(vertices));
        }
    }

    /// Corner `k` of shape `i`, after `snap_corners`.
    template <class Shape>
    Corner corner(const Shape& shape, std::size_t i, std::size_t k) const {
        const Corner& snapped = corners_[i * std::size(shape.vertices) + k];
        return {snapped.x, snapped.y, shape.vertices[k].depth, shape.vertices[k].inv_w};
    }

    const frusta::Projector& projector_;
    const Settings& settings_;
    Canvas& canvas_;
    Stages& stages_;

    // With room for the worst case, every call takes a single pass.
    std::vector<frusta::ScreenTriangle> triangles_{most_triangles_per_cluster *
                                                   frusta::max_pieces_per_triangle};
    std::vector<frusta::ScreenLine> lines_{most_triangles_per_cluster * 3};
    std::vector<Corner> corners_{std::max(triangles_.size() * 3, points_per_batch)};
    std::vector<float> scratch_;
    Stopwatch watch_;
};

} // namespace

Canvas draw(const Scene& scene, const frusta::Projector& projector, const Settings& settings,
            Stages& stages) {
    Canvas canvas(settings.sample_columns(), settings.sample_rows(),
                  settings.conventions.reversed_depth);

    Painter painter(projector, settings, canvas, stages);
    if (settings.style == Style::points) {
        painter.draw_points(scene.vertices);
    } else {
        painter.draw_clusters(scene);
    }
    stages.draw.out = canvas.count_covered();
    return canvas;
}

} // namespace demo
