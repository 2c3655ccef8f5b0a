// From each pixel back to its triangle. The work is in looking up corners, so it is plain code.
#include <frusta/draw_triangles.hpp>

#include "camera/poses.hpp"
#include "exec/tasks.hpp"
#include "kernels/points/pixel_words.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/motion.hpp"
#include "ops/calibrated/way_back.hpp"
#include "ops/clouds/plotter.hpp"
#include "ops/mesh/assembly.hpp"
#include "ops/raster/canvas.hpp"
#include "ops/raster/mesh_list.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Finds the draw that a triangle's number lies in.
class DrawFinder {
public:
    struct Found {
        std::size_t draw;
        Range numbers;
    };

    explicit DrawFinder(const MeshList& meshes)
        : meshes_(meshes), group_size_(std::max<std::size_t>(divide_up(meshes.size(), most), 1)) {
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (i % group_size_ == 0) {
                group_starts_[groups_++] = triangles_;
            }
            triangles_ += static_cast<std::uint32_t>(meshes.triangles_of(i));
        }
    }

    std::uint32_t triangles() const { return triangles_; }

    /// `number` is below `triangles()`.
    Found find(std::uint32_t number) const {
        const std::uint32_t* const start =
            std::upper_bound(group_starts_, group_starts_ + groups_, number) - 1;
        Found found = {static_cast<std::size_t>(start - group_starts_) * group_size_, {*start, 0}};
        for (;; ++found.draw) {
            found.numbers = {found.numbers.end(), meshes_.triangles_of(found.draw)};
            if (number < found.numbers.end()) {
                return found;
            }
        }
    }

private:
    static constexpr std::size_t most = 1024;

    const MeshList& meshes_;
    std::size_t group_size_;
    std::size_t groups_ = 0;
    std::uint32_t triangles_ = 0;
    std::uint32_t group_starts_[most];
};

/// A triangle, in a space where each pixel's ray starts at the origin.
struct ShownTriangle {
    std::uint32_t vertices[3] = {};
    std::uint32_t triangle = PointImage::no_point;
    std::uint32_t draw = PointImage::no_point;
    Vec3 sides[3] = {}; ///< Across the plane through the origin and the edge opposite each corner.
    Vec3 edges[3] = {}; ///< Those edges.

    /// Rounding can give a triangle a pixel that is just outside it, even if it has no area.
    /// The ray of a camera that moves has a `start` of its own.
    std::array<double, 3> weights_of(const Vec3& ray, const std::optional<Vec3>& start) const {
        std::array<double, 3> weights = {dot(sides[0], ray), dot(sides[1], ray),
                                         dot(sides[2], ray)};
        for (std::size_t k = 0; start && k < 3; ++k) {
            weights[k] -= dot(cross(*start, edges[k]), ray);
        }
        const double sign = weights[0] + weights[1] + weights[2] < 0 ? -1 : 1;
        for (double& weight : weights) {
            weight = std::max(0.0, sign * weight);
        }
        const double sum = weights[0] + weights[1] + weights[2];
        if (!is_finite_and_positive(sum)) {
            return {1, 0, 0};
        }
        return {weights[0] / sum, weights[1] / sum, weights[2] / sum};
    }
};

struct WeighingJob {
    const Options& options;
    const MeshList& meshes;
    const DrawFinder& finder;
    /// Without it, the ray of a pixel is (column, row, 1).
    std::optional<CalibratedCamera> lens;
    Mat4 to_rays;
    const ImageState& image;
    std::uint32_t first_index;
    const WeightRows& out;
    std::size_t pitch;
};

/// For one task. Neighbouring pixels mostly share their draw, and often their triangle.
class Weigher {
public:
    explicit Weigher(const WeighingJob& job)
        : job_(job), wants_weights_(std::ranges::any_of(job.out.weights, &Strided<float>::wanted)) {
    }

    /// At most one block of pixels, along a row.
    void weigh(Range run, std::size_t column, std::size_t row) {
        const std::uint64_t* const pixels = pixels_of(job_.image) + run.first;
        const auto number_at = [&](std::uint64_t word) {
            return index_of_pixel(word) - job_.first_index;
        };
        const auto is_ours = [&](std::uint64_t word) {
            return number_at(word) < job_.finder.triangles();
        };
        Block found;
        const OutputArrays rays = found.arrays();
        const bool moves = job_.lens && job_.lens->moves();
        PixelRun first = {};
        if (wants_weights_ && job_.lens && std::any_of(pixels, pixels + run.count, is_ours)) {
            first = pixel_run_of(*job_.lens, column, row);
            find_rays_of_run(*job_.lens, rays_for_depths(DepthMeasure::distance), first, run.count,
                             rays);
            if (moves) {
                move_from_exposure(*job_.lens, Moved::directions, first.x, first.y, run.count,
                                   rays);
            }
        }
        const WeightRows out = job_.out;
        const ShownTriangle none;
        for (std::size_t i = 0; i < run.count; ++i) {
            const ShownTriangle& shown = is_ours(pixels[i]) ? look_up(number_at(pixels[i])) : none;
            std::array<double, 3> weights = {};
            if (wants_weights_ && shown.triangle != PointImage::no_point) {
                std::optional<Vec3> start;
                if (moves) {
                    start = time_of_pixel(*job_.lens, first.x + static_cast<double>(i), first.y) *
                            job_.lens->rolling_shutter().velocity;
                }
                weights = shown.weights_of(
                    job_.lens ? Vec3{rays.x[i], rays.y[i], rays.z[i]}
                              : Vec3{static_cast<double>(column + i), static_cast<double>(row), 1},
                    start);
            }
            const auto put = [place = row * job_.pitch + column + i](const auto& to, auto value) {
                if (to.wanted()) {
                    std::memcpy(element(to, place), &value, sizeof value);
                }
            };
            for (std::size_t k = 0; k < 3; ++k) {
                put(out.weights[k], static_cast<float>(weights[k]));
                put(out.vertices[k], shown.vertices[k]);
            }
            put(out.triangle, shown.triangle);
            put(out.draw, shown.draw);
        }
    }

private:
    struct OpenDraw {
        OpenDraw(const WeighingJob& job, const DrawFinder::Found& found)
            : place(found), mesh(job.meshes.mesh(found.draw, spare)),
              loader(job.options, mesh.positions), assembly(mesh, 3),
              to_rays(job.to_rays * job.meshes.model(found.draw).value_or(Mat4::identity())) {}

        /// Pixels name triangles in any order, but `RunStarts` remembers only the latest run. In an
        /// earlier one it would search anew for each pixel, so it is made to forget.
        std::size_t run_start_of(std::size_t triangle) {
            if (!run_starts || assembly.place_of(triangle) < run_start) {
                run_starts.emplace(assembly);
            }
            return run_start = run_starts->of(triangle);
        }

        DrawFinder::Found place;
        Mesh spare;
        const Mesh& mesh;
        LoadStage loader;
        Assembly assembly;
        std::optional<RunStarts> run_starts;
        std::size_t run_start = 0;
        Mat4 to_rays;
    };

    const ShownTriangle& look_up(std::uint32_t number) {
        if (number == shown_number_) {
            return shown_;
        }
        if (!draw_ || number - draw_->place.numbers.first >= draw_->place.numbers.count) {
            draw_.emplace(job_, job_.finder.find(number));
        }
        OpenDraw& draw = *draw_;
        const std::size_t triangle = number - draw.place.numbers.first;
        const auto base = base_vertex_of(draw.mesh);
        bool present = true;
        shown_number_ = number;
        draw.assembly.assemble({triangle, 1}, draw.run_start_of(triangle),
                               {base, 0, shown_.vertices, &present});
        if (!present) { // The pixel was drawn by something else with the same number.
            return shown_ = ShownTriangle();
        }
        shown_.triangle = static_cast<std::uint32_t>(triangle);
        shown_.draw = static_cast<std::uint32_t>(draw.place.draw);
        if (!wants_weights_) {
            return shown_;
        }
        Vec3 corners[3];
        for (std::size_t k = 0; k < 3; ++k) {
            corners[k] = vertex_under(draw.to_rays, draw.loader, shown_.vertices[k]);
        }
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3& next = corners[(k + 1) % 3];
            shown_.edges[k] = corners[(k + 2) % 3] - next;
            shown_.sides[k] = cross(next, shown_.edges[k]);
        }
        return shown_;
    }

    const WeighingJob& job_;
    bool wants_weights_;
    std::optional<OpenDraw> draw_;
    std::uint32_t shown_number_ = PointImage::no_point;
    ShownTriangle shown_;
};

/// Its first three rows give x, y and w on the canvas.
Mat4 to_canvas(const Canvas& canvas) {
    constexpr CanvasView::Row rows[] = {CanvasView::x, CanvasView::y, CanvasView::w};
    Mat4 matrix;
    for (std::size_t i = 0; i < 12; ++i) {
        matrix(i / 4, i % 4) = canvas.view.rows[rows[i / 4]][i % 4];
    }
    return matrix;
}

Result<void> weigh_pixels(const CloudCamera& viewpoint, MeshList meshes, const ImageState& image,
                          const WeightRows& out, std::size_t first_index) {
    const std::size_t pitch = out.row_stride_pixels != 0 ? out.row_stride_pixels : image.width;
    FRUSTA_CHECK(mapping_onto(image, viewpoint),
                 unless(pitch >= image.width, Error::invalid_image_size));
    for (std::size_t k = 0; k < 3; ++k) {
        FRUSTA_CHECK(check_rows(image, pitch, out.weights[k]),
                     check_rows(image, pitch, out.vertices[k]));
    }
    FRUSTA_CHECK(check_rows(image, pitch, out.triangle), check_rows(image, pitch, out.draw),
                 meshes.check(viewpoint.options, SIZE_MAX, first_index));

    const DrawFinder finder(meshes);
    WeighingJob job = {viewpoint.options,
                       meshes,
                       finder,
                       {},
                       {},
                       image,
                       static_cast<std::uint32_t>(first_index),
                       out,
                       pitch};
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        const Nearness& nearness = viewpoint.nearness;
        job.to_rays = to_canvas(Canvas::of(*projector, nearness, nearness.scale()));
    } else if (const auto* const camera = camera_as<CalibratedCamera>(viewpoint)) {
        if (keeps_planes(*camera) && !camera->moves()) {
            job.to_rays = to_canvas(Canvas::of(*camera));
        } else {
            job.lens = with_portable_rays(*camera);
            job.to_rays = matrix_of_pose(camera->pose());
        }
    }
    const PixelRows pixels = {image.width, image.height};
    Tasks(viewpoint.options.parallel, pixels.size(), work_of_a_ray).for_each([&](Range part) {
        Weigher weigher(job);
        pixels.for_each_run(part, block_size, [&](Range run, std::size_t column, std::size_t row) {
            weigher.weigh(run, column, row);
        });
    });
    return {};
}

} // namespace

Result<void> triangle_weights(const CameraRef& camera, const Mesh& mesh, const PointImage& image,
                              const WeightRows& out, std::size_t first_index) noexcept {
    return weigh_pixels(CloudCamera(camera), MeshList(mesh), image.internal_state(), out,
                        first_index);
}

Result<void> triangle_weights(const CameraRef& camera, const Draws& draws, const PointImage& image,
                              const WeightRows& out, std::size_t first_index) noexcept {
    const CloudCamera viewpoint(camera);
    FRUSTA_CHECK(check_draws(viewpoint.options, draws));
    return weigh_pixels(viewpoint, MeshList(draws), image.internal_state(), out, first_index);
}

} // namespace frusta
