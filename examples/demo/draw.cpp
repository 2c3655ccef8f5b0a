#include "draw.hpp"

#include "checked.hpp"

#include <frusta/frustum.hpp>
#include <frusta/lines.hpp>
#include <frusta/pixels.hpp>
#include <frusta/point_image.hpp>
#include <frusta/triangles.hpp>

namespace demo {
namespace {

/// The canvas scissors, so a triangle that overhangs it by less than this need not be cut.
constexpr double guard_band = 1024;
/// Results come this many at a time, so no worst case is reserved, and they stay in the cache.
constexpr std::size_t piece_size = 256;

/// Culls, clips and rasterises the clusters of a scene.
class Painter {
public:
    Painter(const frusta::Projector& projector, const Settings& settings, Canvas& canvas,
            Stages& stages)
        : projector_(projector), settings_(settings), canvas_(canvas), stages_(stages) {}

    void draw_clusters(const Scene& scene) {
        const auto frustum = checked(frusta::Frustum::of(projector_));
        const auto boxes = frusta::Boxes::interleaved(
            reinterpret_cast<const float*>(scene.bounds.data()), scene.bounds.size());
        std::array<std::uint32_t, piece_size> kept = {};
        const auto cull = [&](const frusta::PieceReceiver& receiver) {
            return frustum.cull_in_pieces(boxes, kept, receiver);
        };
        for_each_piece(cull, [&](std::size_t count) {
            watch_.book(stages_.cull, 0, count);
            for (const std::uint32_t cluster : std::span(kept).first(count)) {
                if (settings_.style == Style::solid) {
                    draw_triangles(scene.clusters[cluster]);
                } else {
                    draw_edges(scene.clusters[cluster]);
                }
            }
        });
        watch_.book(stages_.cull, boxes.size(), 0);
    }

private:
    void draw_triangles(const Cluster& cluster) {
        const frusta::Mesh mesh = {as_positions(cluster.positions), cluster.triangles};
        scratch_.resize(frusta::scratch_size(mesh));
        const auto clip = [&](const frusta::PieceReceiver& receiver) {
            return frusta::clip_triangles_in_pieces(
                projector_, mesh, scratch_, triangles_, receiver,
                {.cull = settings_.cull, .guard_band = guard_band});
        };
        for_each_piece(clip, [&](std::size_t count) { rasterise_triangles(cluster, count); });
        watch_.book(stages_.project, mesh.triangle_count(), 0);
    }

    void rasterise_triangles(const Cluster& cluster, std::size_t count) {
        watch_.book(stages_.project, 0, count);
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
        const auto clip = [&](const frusta::PieceReceiver& receiver) {
            return frusta::clip_lines_in_pieces(projector_, mesh, scratch_, lines_, receiver);
        };
        for_each_piece(clip, [&](std::size_t count) { rasterise_lines(count); });
        watch_.book(stages_.project, mesh.line_count(), 0);
    }

    void rasterise_lines(std::size_t count) {
        watch_.book(stages_.project, 0, count);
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

    std::vector<frusta::ScreenTriangle> triangles_{piece_size};
    std::vector<frusta::ScreenLine> lines_{piece_size};
    std::vector<Corner> corners_{3 * piece_size};
    std::vector<float> scratch_;
    Stopwatch watch_;
};

/// Points need no rasteriser of the demo's own: frusta draws them straight into an image.
void draw_cloud(const frusta::Positions& points, const View& view, const Settings& settings,
                Canvas& canvas, Stages& stages) {
    auto image = checked(frusta::PointImage::create(static_cast<std::size_t>(canvas.width()),
                                                    static_cast<std::size_t>(canvas.height())));
    const auto camera =
        std::visit([](const auto& either) { return frusta::CameraRef(either); }, view.camera);
    const double side = settings.supersample; // The image has a pixel for each sample.
    frusta::DrawOptions options = {.size_in_pixels = settings.point_size * side};

    frusta::BakedStore baked;
    Stopwatch watch;
    if (settings.points_per_pixel) {
        baked = checked(frusta::BakedStore::create(points, {}, view.options()));
        watch.book(stages.bake, points.size(), baked.size());
        options.points_per_pixel = *settings.points_per_pixel / (side * side);
        checked(frusta::draw_points(camera, baked, image, options));
    } else {
        checked(frusta::draw_points(camera, points, image, options));
    }
    checked(image.read({.depth = canvas.depths()}, view.options()));
    watch.book(stages.draw, points.size(), 0);
}

} // namespace

Canvas draw(const Scene& scene, const View& view, const Settings& settings, Stages& stages) {
    Canvas canvas(settings.sample_columns(), settings.sample_rows(),
                  settings.conventions.reversed_depth);
    if (settings.style == Style::points) {
        draw_cloud(scene.vertices, view, settings, canvas, stages);
    } else {
        Painter(view.projector(), settings, canvas, stages).draw_clusters(scene);
    }
    stages.draw.out = canvas.count_covered();
    return canvas;
}

} // namespace demo
