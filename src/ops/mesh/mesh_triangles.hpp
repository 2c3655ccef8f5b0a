// What the triangle calls share: facing, and the triangles that clipping makes.
#pragma once

#include "exec/delivery.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta::detail {

inline std::size_t most_pieces_per_triangle(bool depth_clamp) {
    return depth_clamp ? max_pieces_per_clamped_triangle : max_pieces_per_triangle;
}

/// Checks the options.
Result<MeshRequest> request_for(const Projector& projector, const TriangleOptions& options,
                                MeshDepths depths) noexcept;

/// Signs here are those of the area in window coordinates.
class MeshTriangles {
public:
    /// `mirrored` takes the front the other way.
    MeshTriangles(const ProjectedMesh& mesh, const Conventions& conventions,
                  const TriangleOptions& options, bool mirrored = false)
        : mesh_(mesh), cull_(options.cull),
          counter_clockwise_sign_(conventions.window_y == YDirection::up ? 1 : -1),
          front_sign_((options.front == Winding::counter_clockwise) != mirrored
                          ? counter_clockwise_sign_
                          : -counter_clockwise_sign_) {}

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

    /// Calls `write(pieces, first)` with all the pieces that it leaves, and their place in
    /// `outlet`.
    template <class Write>
    void pour_cut(const MeshPatch& patch, std::size_t triangle, Outlet& outlet, Write write) const {
        // As bytes, so that they are not all cleared first.
        alignas(ScreenTriangle)
            std::byte memory[max_pieces_per_clamped_triangle * sizeof(ScreenTriangle)];
        const std::span pieces(reinterpret_cast<ScreenTriangle*>(memory),
                               max_pieces_per_clamped_triangle);
        const std::size_t count = cut(patch, triangle, pieces);
        if (count != 0 && outlet.make_room(count)) {
            write(pieces.first(count), outlet.take(count).first);
        }
    }

    std::size_t count_clipped(Range inputs) const noexcept;

    /// Delivers the clipped triangles, in whatever form `pour` gives them.
    Result<std::size_t> deliver_clipped(Pour pour, std::size_t room, Delivery to) const noexcept;

private:
    using Source = std::array<SourceVertex, 3>;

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
