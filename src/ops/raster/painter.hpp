// One task's way from meshes to the pixels of an image.
#pragma once

#include "ops/clouds/plotter.hpp"
#include "ops/mesh/assembly.hpp"
#include "ops/raster/canvas.hpp"
#include "ops/raster/mesh_list.hpp"

namespace frusta::detail {

/// A mesh on its way to a canvas. Once its table is filled, the tasks of a job may share one.
struct ViewedMesh {
    /// Half a block, since a painter has most of the stack.
    static constexpr std::size_t most_placed = block_size / 2;

    /// `mesh` has been checked, and names the vertices of `named`.
    ViewedMesh(const Options& options, const CanvasView& seen, const Mesh& mesh, Range named,
               std::uint32_t first_index, float sign) noexcept;

    /// Whether putting every vertex in a table is less work than placing each triangle's corners.
    bool repays_table() const { return vertices.count / 6 <= assembly.size(); }

    /// `part` counts from the first of `vertices`.
    void fill_table(Range part) const noexcept;
    /// At most `most_placed` vertices.
    void place(const Vertices& from, std::size_t count, std::byte* to) const noexcept;

    CanvasView view;
    LoadStage loader;
    Assembly assembly;
    RunStarts run_starts;
    Range vertices;
    std::uint32_t base_vertex;
    std::uint32_t first_number;
    float kept_sign;            ///< As a `TrianglePatch`'s.
    std::byte* table = nullptr; ///< Room for a `CanvasVertex` for each of `vertices`, if any.
};

class Painter {
public:
    static constexpr std::size_t own_table_size = 3 * TrianglePatch::most;

    /// It draws to `rows` of the canvas, which count from its first.
    Painter(const Options& options, const Canvas& canvas, ImageState& image, Range rows,
            PixelAccess access) noexcept;

    /// Room for the table of a small mesh. Drawing a mesh with no table overwrites it.
    std::byte* own_table() { return table_; }

    void draw(const ViewedMesh& mesh, Range triangles) noexcept;
    /// Draws the triangles that still wait.
    void flush() noexcept;

private:
    void place_corners(const ViewedMesh& mesh, std::span<const std::uint32_t> vertices);
    std::size_t add(const TrianglePatch& patch, std::uint32_t* to_cut);
    void add_cut(const ViewedMesh& mesh, const std::uint32_t* corners, std::size_t first_vertex,
                 std::uint32_t number);

    const RasterKernels& kernels_;
    RasterTarget target_;
    CanvasTriangles waiting_;
    alignas(cache_line) std::byte table_[own_table_size * sizeof(CanvasVertex)];
};

} // namespace frusta::detail
