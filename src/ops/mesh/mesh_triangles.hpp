// What the triangle calls share: facing, and the triangles that clipping makes.
#pragma once

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "math/mapping.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta::detail {

/// Signs here are those of the area in window coordinates.
class MeshTriangles {
public:
    /// Checks the arguments and returns `use(triangles)`.
    template <MeshDepths depths = MeshDepths::wanted, class Use>
    static Result<std::size_t> with(const Projector& projector, const Mesh& mesh,
                                    std::span<float> scratch, const TriangleOptions& options,
                                    Use use) {
        const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
        FRUSTA_CHECK(sides, check_enums(options.cull), check_enums(options.front));
        const Result<IndexSpan> span = check_mesh(projector, mesh, scratch, 3);
        FRUSTA_CHECK(span);
        const ProjectedMesh projected(projector, mesh, scratch, 3, *span, *sides, depths);
        return use(MeshTriangles(projected, projector.conventions(), options));
    }

    const ProjectedMesh& mesh() const { return mesh_; }
    KeptSigns kept_signs() const { return {keeps(1), keeps(-1)}; }
    bool is_front(float area) const { return (area > 0) == (front_sign_ > 0); }

    // Triangles that need no cut

    UncutRun keep_uncut(const MeshPatch& patch, std::size_t first, const KeptList& list) const {
        return mesh_.kernels().keep_uncut(patch.primitives, first, kept_signs(), list);
    }

    /// Those that were `kept`.
    void write_uncut(const MeshPatch& patch, std::span<const std::uint32_t> kept,
                     ScreenTriangle* out) const noexcept;

    // Triangles that need the clipper

    bool may_be_seen(const MeshPatch& patch, std::size_t triangle) const noexcept;

    /// Writes up to `max_pieces_per_triangle`, and returns how many.
    std::size_t cut(const MeshPatch& patch, std::size_t triangle,
                    ScreenTriangle* out) const noexcept;

    /// How many triangles the clipping calls make of `range`.
    std::size_t count_pieces(Range range) const noexcept;

private:
    using Source = std::array<SourceVertex, 3>;

    MeshTriangles(const ProjectedMesh& mesh, const Conventions& conventions,
                  const TriangleOptions& options)
        : mesh_(mesh), cull_(options.cull),
          counter_clockwise_sign_(conventions.window_y == YDirection::up ? 1 : -1),
          front_sign_(options.front == Winding::counter_clockwise ? counter_clockwise_sign_
                                                                  : -counter_clockwise_sign_) {}

    bool keeps(int sign) const {
        return sign != 0 && (cull_ == Cull::none || (sign == front_sign_) == (cull_ == Cull::back));
    }

    Source source_of(const MeshPatch& patch, std::size_t triangle) const;
    int area_sign(const Source& source) const;

    const ProjectedMesh& mesh_;
    Cull cull_;
    int counter_clockwise_sign_;
    int front_sign_;
};

/// A job that writes clipped triangles, in whatever form.
class PieceCompaction : public Compaction {
public:
    explicit PieceCompaction(const MeshTriangles& triangles)
        : Compaction(triangles.mesh().parallel(),
                     {triangles.mesh().size(), ProjectedMesh::work_per_primitive,
                      max_pieces_per_triangle}),
          triangles_(triangles) {}

protected:
    ~PieceCompaction() = default;

    const MeshTriangles& triangles() const { return triangles_; }

private:
    std::size_t count(Range inputs) const final { return triangles_.count_pieces(inputs); }

    const MeshTriangles& triangles_;
};

} // namespace frusta::detail
