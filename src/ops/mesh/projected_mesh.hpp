// A mesh whose vertices have been projected into the caller's scratch memory.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/common/reference_memory.hpp"
#include "kernels/mesh/table.hpp"
#include "ops/mesh/exact_vertices.hpp"

#include <frusta/projector.hpp>

namespace frusta::detail {

/// `corners` is 3 for triangles and 2 for lines.
Error check_mesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                 std::size_t corners) noexcept;

class ProjectedMesh {
public:
    /// The most primitives that `keep` takes at once.
    static constexpr std::size_t piece_size = 1024;

    /// In projected vertices.
    static constexpr std::size_t work_per_primitive = 2;

    /// Projects every vertex. The arguments have passed `check_mesh`.
    ProjectedMesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                  std::size_t corners, SideLimits sides) noexcept;

    std::size_t size() const { return size_; }
    const Projection& projection() const { return input_.projection(); }

    /// Writes the numbers of the primitives in `piece` that pass the tests on flags, and on the
    /// sign of the area. `numbers` has room for the whole piece.
    KeptPrimitives keep(Range piece, std::uint32_t* numbers, bool keep_positive = true,
                        bool keep_negative = true) const;

    Corner corner(std::size_t primitive, std::size_t which) const {
        return reference::read<Corner>(corners_, vertex_of(primitive, which));
    }

    bool needs_clipper(std::size_t primitive) const {
        const std::uint32_t flags = corner(primitive, 0).flags | corner(primitive, 1).flags |
                                    corner(primitive, corners_each_ - 1).flags;
        return (flags & Corner::needs_clipper) != 0;
    }

    ScreenVertex screen_vertex(std::size_t primitive, std::size_t which) const {
        const Corner projected = corner(primitive, which);
        const auto weight = [&](std::size_t i) { return i == which ? 1.0f : 0.0f; };
        return {projected.x,
                projected.y,
                projected.depth,
                inv_w_[vertex_of(primitive, which)],
                {weight(0), weight(1), weight(2)}};
    }

    SourceVertex source_vertex(std::size_t primitive, std::size_t which) const;

private:
    std::size_t vertex_of(std::size_t primitive, std::size_t which) const {
        return reference::index_at(indices_, primitive * corners_each_ + which);
    }

    ProjectionInput input_;
    ExactVertices exact_;
    IndexArray indices_;
    std::size_t corners_each_;
    std::size_t size_;
    std::byte* corners_;
    float* inv_w_;
};

} // namespace frusta::detail
