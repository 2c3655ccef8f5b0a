// A mesh's primitives with their corners projected, handed out a patch at a time.
//
// Where the indices lie close together, the vertices from the lowest to the highest are projected
// once, into a table in the caller's scratch memory. Where they are scattered, each patch projects
// its own corners, on the stack. Either way the time depends on the draw, and not on the buffer.
#pragma once

#include "exec/compaction.hpp"
#include "exec/load_stage.hpp"
#include "kernels/mesh/reference_corners.hpp"
#include "ops/mesh/assembly.hpp"
#include "ops/mesh/exact_vertices.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// Gives the span of the indices. `corners` is 3 for triangles and 2 for lines.
Result<IndexSpan> check_mesh(const Options& options, const Mesh& mesh,
                             std::size_t corners) noexcept;

/// The same, and the scratch for it.
Result<IndexSpan> check_mesh(const Options& options, const Mesh& mesh, std::span<float> scratch,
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

/// What a call wants of each of its meshes.
struct MeshRequest {
    std::size_t corners;
    SideLimits guard_band;
    MeshDepths depths;
    bool depth_clamp;
};

/// The primitives that will be walked, and what is at hand for projecting their vertices.
struct MeshShare {
    std::size_t primitives;
    IndexSpan span;
    std::span<float> scratch; ///< With too little, there is no table.
    const ParallelFor& parallel;
    /// The table is of every vertex, and `project_every_vertex` fills it.
    bool has_every_vertex = false;
};

/// The floats that a table takes for that many corners, or 0 if they are better off without one.
inline std::size_t table_floats_for(IndexSpan span, std::size_t corners) {
    // Gathering and projecting a corner takes about as long as adding this many vertices to a
    // table.
    constexpr std::uint64_t vertices_per_corner = 2;
    const std::uint64_t vertices = span.end - span.lowest;
    return span.end != 0 && vertices <= vertices_per_corner * corners
               ? static_cast<std::size_t>(vertices) * scratch_floats_per_vertex
               : 0;
}

class ProjectedMesh {
public:
    /// Borrows a projector and a mesh that has passed `check_mesh`.
    ProjectedMesh(const Projector& projector, const Mesh& mesh, const MeshRequest& request,
                  const MeshShare& share) noexcept;
    ProjectedMesh(const ProjectedMesh&) = delete;
    ProjectedMesh& operator=(const ProjectedMesh&) = delete;

    /// Its primitives, each of which yields up to `most_each` results.
    Workload workload(std::size_t most_each = 1) const {
        return {projector_.options().parallel, size_, 2, most_each};
    }
    /// With `has_every_vertex`. It serves later meshes of the same positions and projector too.
    void project_every_vertex() const { fill_table({0, loader_.size()}); }

    const MeshKernels& kernels() const { return kernels_; }

    bool clamps_depth() const { return bounds_.depth_clamp; }

    /// Calls `body(patch)` for the primitives of `range`, in order, or until it returns false. A
    /// patch has at most `most` primitives, and often no more than `MeshPatch::most` anyway.
    template <class Body>
    void for_each_patch(Range range, std::size_t most, Body body) const {
        PatchMemory memory;
        memory.run_start = assembly_.restarts() ? run_starts_.of(range.first) : 0;
        if (table_ == nullptr) {
            most = most_scattered;
        } else if (given_places_ == nullptr) {
            most = MeshPatch::most;
        }
        while (range.count != 0) {
            const MeshPatch patch = prepare(range.take(most), memory);
            if constexpr (std::is_void_v<decltype(body(patch))>) {
                body(patch);
            } else if (!body(patch)) {
                return;
            }
        }
    }

    static constexpr std::size_t stop = SIZE_MAX;

    /// `uncut(patch, first)` runs a kernel, and returns where that stopped; `cut(patch, primitive)`
    /// then takes the primitive there, and so on through `range`, or until `uncut` returns `stop`.
    template <class Uncut, class Cut>
    void walk(Range range, Uncut uncut, Cut cut, std::size_t most = MeshPatch::most) const {
        for_each_patch(range, most, [&](const MeshPatch& patch) {
            for (std::size_t next = 0; next < patch.primitives.count; ++next) {
                next = uncut(patch, next);
                if (next == stop) {
                    return false;
                }
                if (next < patch.primitives.count) {
                    cut(patch, next);
                }
            }
            return true;
        });
    }

    /// A corner, as the clipper takes it. Without depths, it has no `screen`.
    SourceVertex source_vertex(const MeshPatch& patch, std::size_t primitive,
                               std::size_t which) const noexcept;

    /// What is left of a primitive: one outline, or with depth clamped up to three.
    void for_each_outline(std::span<const SourceVertex> primitive,
                          FunctionRef<void(const Outline&)> take) const {
        clamps_depth()
            ? clip_clamped(primitive, projector_.internal_projection(), bounds_.guard_band, take)
            : take(clip(primitive, projector_.internal_projection(), bounds_.guard_band));
    }

private:
    /// Whole batches of triangles, whose corners fit in one block.
    static constexpr std::size_t most_scattered = block_size / 3 / column_unit * column_unit;

    struct PatchMemory {
        static constexpr std::size_t column_size = 3 * most_scattered;

        alignas(cache_line) float columns[4][column_size];
        alignas(cache_line) std::uint32_t flags[column_size];
        alignas(cache_line) std::uint32_t places[3 * MeshPatch::most];
        bool present[MeshPatch::most];
        std::size_t run_start;
    };

    CornerMemory table_from(std::size_t place) const;
    void fill_table(Range vertices) const;
    void decode_to_columns(const MeshPatch& patch) const;
    MeshPatch prepare(Range piece, PatchMemory& memory) const noexcept;

    const Projector& projector_;
    const Positions& positions_;
    LoadStage loader_;
    const MeshKernels& kernels_;
    ClipBounds bounds_;
    Assembly assembly_;
    std::size_t size_;
    float* table_ = nullptr;
    float* depths_ = nullptr; ///< Of the table.
    bool wants_depths_;
    const std::uint32_t* given_places_ = nullptr; ///< The indices, if they serve as they are.
    std::uint32_t lowest_index_;
    std::uint32_t lowest_vertex_;
    std::uint32_t first_vertex_; ///< What a place of 0 stands for.
    RunStarts run_starts_;
};

} // namespace frusta::detail
