// A mesh's primitives with their corners projected, handed out a patch at a time.
//
// Where the indices lie close together, the vertices from the lowest to the highest are projected
// once, into a table in the caller's scratch memory. Where they are scattered, each patch projects
// its own corners, on the stack. Either way the time depends on the draw, and not on the buffer.
#pragma once

#include "exec/compaction.hpp"
#include "kernels/mesh/reference_corners.hpp"
#include "ops/mesh/assembly.hpp"
#include "ops/mesh/exact_vertices.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// Checks all but the options, and gives the span of the indices. `corners` is 3 for triangles and
/// 2 for lines.
Result<IndexSpan> check_mesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                             std::size_t corners) noexcept;

/// Consecutive primitives. Its members number them from 0.
struct MeshPatch {
    static constexpr std::size_t most = Assembly::most;
    /// An array with an element for each primitive, into which kernels may store whole registers.
    static constexpr std::size_t padded = most + 16;

    Primitives primitives;
    std::uint32_t first;        ///< The number of its first primitive in the mesh.
    std::uint32_t first_vertex; ///< The vertex that a place of 0 stands for.
    const bool* present;        ///< Which numbers name a primitive; null if all do.

    std::uint32_t vertex(std::size_t primitive, std::size_t which) const {
        return first_vertex + primitives.places[primitive * primitives.corners_each + which];
    }

    /// In place: copying a struct whose fields were just written stalls for longer than all this.
    void write_corner(std::size_t primitive, std::size_t which, ScreenVertex& out) const {
        const Corner projected = reference::corner_of(primitives, primitive, which);
        const float depth = reference::depth_of(primitives, primitive, which);
        out.x = projected.x;
        out.y = projected.y;
        out.depth = depth;
        out.inv_w = projected.inv_w;
        for (std::size_t i = 0; i < 3; ++i) {
            out.weights[i] = i == which ? 1.0f : 0.0f;
        }
    }
};

/// Culling needs no depths, and is faster with less memory to go through.
enum class MeshDepths : bool { skipped, wanted };

class ProjectedMesh {
public:
    /// The arguments have passed `check_mesh`, which gave `span`.
    ProjectedMesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                  std::size_t corners, IndexSpan span, SideLimits guard_band,
                  MeshDepths depths) noexcept;
    ProjectedMesh(const ProjectedMesh&) = delete;
    ProjectedMesh& operator=(const ProjectedMesh&) = delete;

    /// Its primitives, each of which yields up to `most_each` results.
    Workload workload(std::size_t most_each = 1) const {
        return {input_.options().parallel, size_, 2, most_each};
    }
    const MeshKernels& kernels() const { return kernels_; }

    /// Calls `body(patch)` for the primitives of `range`, in order. A patch has at most `most`
    /// primitives, and often no more than `MeshPatch::most` anyway.
    template <class Body>
    void for_each_patch(Range range, std::size_t most, Body body) const {
        PatchMemory memory;
        memory.run_start = run_starts_.of(range.first);
        if (given_places_ == nullptr) {
            most = table_.layout == CornerLayout::table ? MeshPatch::most : most_scattered;
        }
        for_each_piece(range, most, [&](Range piece) { body(prepare(piece, memory)); });
    }

    /// `uncut(patch, first)` runs a kernel, and returns where that stopped; `cut(patch, primitive)`
    /// then takes the primitive there, and so on through `range`.
    template <class Uncut, class Cut>
    void walk(Range range, Uncut uncut, Cut cut, std::size_t most = MeshPatch::most) const {
        for_each_patch(range, most, [&](const MeshPatch& patch) {
            for (std::size_t next = 0; next < patch.primitives.count; ++next) {
                next = uncut(patch, next);
                if (next < patch.primitives.count) {
                    cut(patch, next);
                }
            }
        });
    }

    /// A corner, as the clipper takes it. Without depths, it has no `screen`.
    SourceVertex source_vertex(const MeshPatch& patch, std::size_t primitive,
                               std::size_t which) const noexcept;

    Outline clipped(std::span<const SourceVertex> primitive) const {
        return clip(primitive, input_.projection(), bounds_.guard_band);
    }

private:
    /// Whole batches of triangles, whose corners fit in one block.
    static constexpr std::size_t most_scattered = block_size / 3 / 16 * 16;

    struct PatchMemory {
        static constexpr std::size_t column_size = 3 * most_scattered + CornerMemory::padding;

        alignas(cache_line) float columns[4][column_size];
        alignas(cache_line) std::uint32_t flags[column_size];
        alignas(cache_line) std::uint32_t places[3 * MeshPatch::most];
        bool present[MeshPatch::most];
        std::size_t run_start;
    };

    void fill_table(Range vertices) const;
    void fill_columns(std::span<const std::uint32_t> vertices, const CornerMemory& columns) const;
    MeshPatch prepare(Range piece, PatchMemory& memory) const noexcept;

    ProjectionInput input_;
    const MeshKernels& kernels_;
    ExactVertices exact_;
    ClipBounds bounds_;
    Assembly assembly_;
    std::size_t size_;
    CornerMemory table_ = {};
    const std::uint32_t* given_places_ = nullptr; ///< The indices, if they serve as they are.
    std::uint32_t lowest_index_;
    std::uint32_t lowest_vertex_;
    RunStarts run_starts_;
};

} // namespace frusta::detail
