// What the triangle calls share: facing, and the triangles that clipping makes.
#pragma once

#include "exec/delivery.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta::detail {

/// Signs here are those of the area in window coordinates.
class MeshTriangles {
public:
    /// Checks the arguments and returns `use(triangles)`.
    static Result<std::size_t>
    with(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
         const TriangleOptions& options, MeshDepths depths,
         FunctionRef<Result<std::size_t>(const MeshTriangles&)> use) noexcept;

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

    /// Returns how many pieces it leaves, and writes those that fit.
    std::size_t cut(const MeshPatch& patch, std::size_t triangle,
                    std::span<ScreenTriangle> out) const noexcept;

    /// Delivers the clipped triangles, in whatever form `write` gives them. See `Compaction`.
    Result<std::size_t> deliver_clipped(decltype(Compaction::write) write, std::size_t room,
                                        Delivery to) const noexcept;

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

} // namespace frusta::detail
