// Drawing meshes, and how threads share it. The least word wins whoever writes it, and a pixel's
// word depends on its triangle alone, so every way of sharing gives the same image.
#include <frusta/draw_triangles.hpp>

#include "base/attributes.hpp"
#include "exec/tasks.hpp"
#include "ops/raster/moving_rays.hpp"
#include "ops/raster/painter.hpp"
#include "ops/transform/handedness.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Triangles on one canvas.
class MeshDrawing {
public:
    MeshDrawing(const Options& options, const Canvas& canvas, const MeshList& meshes,
                std::span<float> scratch, ImageState& image, const DrawTriangleOptions& choices)
        : options_(options), canvas_(canvas), meshes_(meshes),
          scratch_(reinterpret_cast<std::byte*>(scratch.data())), image_(image),
          rows_(static_cast<std::size_t>(canvas.extent.bottom - canvas.extent.top)),
          kept_sign_(-canvas.counter_clockwise_sign * kept_winding(choices)) {}

    /// Threads share each large draw, and each run of small ones.
    void run(std::size_t first_number) const {
        for (std::size_t next = 0; next < meshes_.size();) {
            Range draws = {next, 0};
            std::size_t triangles = 0;
            for (; draws.end() < meshes_.size(); ++draws.count) {
                const std::size_t more = meshes_.triangles_of(draws.end());
                if (more >= large_draw) {
                    break;
                }
                triangles += more;
            }
            if (draws.count == 0) {
                draws.count = 1;
                triangles = meshes_.triangles_of(next);
                draw_large(next, first_number);
            } else {
                draw_small(draws, triangles, first_number);
            }
            next = draws.end();
            first_number += triangles;
        }
    }

private:
    static constexpr std::size_t large_draw = 8192;
    /// In projected vertices.
    static constexpr std::size_t work_of_a_triangle = 8;

    /// Calls `use` unless the draw names no vertex.
    void with_mesh(std::size_t draw, std::size_t first_number,
                   FunctionRef<void(ViewedMesh&)> use) const {
        Mesh spare;
        const Mesh& mesh = meshes_.mesh(draw, spare);
        const std::optional<Mat4> model = meshes_.model(draw);
        ViewedMesh viewed(options_, model ? canvas_.view_under(*model) : canvas_.view, mesh,
                          meshes_.vertices_named(options_, mesh),
                          static_cast<std::uint32_t>(first_number),
                          model && is_mirror(*model) ? -kept_sign_ : kept_sign_);
        if (viewed.vertices.count != 0 && viewed.assembly.size() != 0) {
            use(viewed);
        }
    }

    void draw_large(std::size_t draw, std::size_t first_number) const {
        with_mesh(draw, first_number, [&](ViewedMesh& mesh) {
            if (mesh.repays_table()) {
                mesh.table = scratch_;
                Tasks(options_.parallel, mesh.vertices.count, 2).for_each([&](Range part) {
                    mesh.fill_table(part);
                });
            }
            const std::size_t triangles = mesh.assembly.size();
            share(triangles, triangles,
                  [&](Painter& painter, Range part, bool) { painter.draw(mesh, part); });
        });
    }

    void draw_small(Range draws, std::size_t triangles, std::size_t first_number) const {
        share(draws.count, triangles, [&](Painter& painter, Range part, bool is_alone) {
            std::size_t number = first_number;
            for (std::size_t i = 0; i < part.end(); ++i) {
                if (i >= part.first) {
                    with_mesh(draws.first + i, number,
                              [&](ViewedMesh& mesh) { draw_whole(mesh, painter, is_alone); });
                }
                number += meshes_.triangles_of(draws.first + i);
            }
        });
    }

    void draw_whole(ViewedMesh& mesh, Painter& painter, bool may_use_scratch) const {
        const bool is_small = mesh.vertices.count <= Painter::own_table_size;
        if (mesh.repays_table() && (is_small || may_use_scratch)) {
            mesh.table = is_small ? painter.own_table() : scratch_;
            mesh.fill_table({0, mesh.vertices.count});
        }
        painter.draw(mesh, {0, mesh.assembly.size()});
    }

    /// Takes a task's painter, its items, and whether it is the only task.
    using Paint = FunctionRef<void(Painter&, Range, bool)>;

    /// Where triangles are many and so mostly small, each task takes some of the `items` that hold
    /// them, and updates any pixel atomically. Otherwise it owns some rows, and goes through all.
    void share(std::size_t items, std::size_t triangles, Paint paint) const {
        const std::size_t area = rows_ * image_.width;
        if (triangles >= area / 4) {
            const Tasks tasks(options_.parallel, items, triangles / items * work_of_a_triangle);
            const bool is_alone = tasks.count() == 1;
            tasks.for_each([&](Range part) {
                run_task({0, rows_}, is_alone ? PixelAccess::exclusive : PixelAccess::shared,
                         [&](Painter& painter) { paint(painter, part, is_alone); });
            });
            return;
        }
        // A triangle may cover anything from nothing to the whole canvas.
        const std::size_t filling = triangles < 64 ? triangles * (area / 256) : area / 4;
        const Tasks tasks(options_.parallel, rows_,
                          (triangles * work_of_a_triangle + filling) / rows_, 2);
        tasks.for_each([&](Range rows) {
            run_task(rows, PixelAccess::exclusive, [&](Painter& painter) {
                paint(painter, {0, items}, tasks.count() == 1);
            });
        });
    }

    FRUSTA_NOINLINE void run_task(Range rows, PixelAccess access,
                                  FunctionRef<void(Painter&)> paint) const {
        Painter painter(options_, canvas_, image_, rows, access);
        paint(painter);
        painter.flush();
    }

    const Options& options_;
    const Canvas& canvas_;
    const MeshList& meshes_;
    std::byte* scratch_;
    ImageState& image_;
    std::size_t rows_;
    float kept_sign_;
};

FRUSTA_NOINLINE Result<void> draw_in_motion(const CloudCamera& viewpoint, const MeshList& meshes,
                                            ImageState& image, const DrawTriangleOptions& options) {
    const Result<MovingRays> rays = MovingRays::of(*camera_as<CalibratedCamera>(viewpoint), image);
    FRUSTA_CHECK(rays);
    note_draw(viewpoint, image);
    image.journal_is_whole = false;
    rays->draw(meshes, options, image);
    return {};
}

Result<void> draw_meshes(const CloudCamera& viewpoint, MeshList meshes, std::span<float> scratch,
                         ImageState& image, const DrawTriangleOptions& options) {
    FRUSTA_CHECK(mapping_onto(image, viewpoint), check_comparable(image, viewpoint),
                 check_enums(options.cull, options.front), check_span(scratch));
    FRUSTA_CHECK(meshes.check(viewpoint.options, scratch.size(), options.first_index));
    const auto* const camera = camera_as<CalibratedCamera>(viewpoint);
    if (camera != nullptr && camera->moves()) {
        return draw_in_motion(viewpoint, meshes, image, options);
    }
    std::optional<SortedRays> rays;
    if (camera != nullptr && !keeps_planes(*camera)) {
        const Result<SortedRays> sorted = SortedRays::of(*camera, image);
        FRUSTA_CHECK(sorted);
        rays = *sorted;
    }

    note_draw(viewpoint, image);
    image.journal_is_whole = false;
    const auto draw_on = [&](const Canvas& canvas) {
        if (canvas.extent.top < canvas.extent.bottom) {
            MeshDrawing(viewpoint.options, canvas, meshes, scratch, image, options)
                .run(options.first_index);
        }
    };
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        draw_on(Canvas::of(*projector, viewpoint.nearness, image.scale));
    } else if (camera != nullptr) {
        if (!rays) {
            draw_on(Canvas::of(*camera));
        }
        for (std::size_t face = 0; rays && face < CubeFace::count; ++face) {
            if (rays->faces[face].columns != 0) {
                draw_on(Canvas::of(*camera, *rays, face));
            }
        }
    }
    return {};
}

} // namespace

Result<void> draw_triangles(const CameraRef& camera, const Mesh& mesh, std::span<float> scratch,
                            PointImage& image, const DrawTriangleOptions& options) noexcept {
    return draw_meshes(CloudCamera(camera), MeshList(mesh), scratch, image.internal_state(),
                       options);
}

Result<void> draw_triangles(const CameraRef& camera, const Draws& draws, std::span<float> scratch,
                            PointImage& image, const DrawTriangleOptions& options) noexcept {
    const CloudCamera viewpoint(camera);
    FRUSTA_CHECK(check_draws(viewpoint.options, draws));
    return draw_meshes(viewpoint, MeshList(draws), scratch, image.internal_state(), options);
}

} // namespace frusta
