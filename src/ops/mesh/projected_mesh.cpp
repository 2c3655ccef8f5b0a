#include "ops/mesh/projected_mesh.hpp"

#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "kernels/project/table.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t floats_per_corner = sizeof(Corner) / sizeof(float);
static_assert(floats_per_corner + 1 == scratch_floats_per_vertex, "A Corner, and 1 / w");

} // namespace

Error check_mesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                 std::size_t corners) noexcept {
    const Options& options = projector.options();
    FRUSTA_CHECK(check_numbered(mesh.positions.size()),
                 check_numbered(mesh.indices.size() / corners),
                 unless(mesh.indices.size() % corners == 0, Error::incomplete_primitive));
    const bool indexed = mesh.indices.internal_bytes().wanted() || mesh.positions.size() == 0;
    FRUSTA_CHECK(check_positions(options, mesh.positions), unless(indexed, Error::missing_indices),
                 check_span(scratch),
                 unless(scratch.size() >= scratch_size(mesh), Error::scratch_too_small));
    return check_indices(options, mesh.indices, mesh.positions.size());
}

ProjectedMesh::ProjectedMesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                             std::size_t corners) noexcept
    : input_(input_of(projector, mesh.positions)), indices_(array_of(mesh.indices)),
      corners_each_(corners), size_(mesh.indices.size() / corners),
      corners_(reinterpret_cast<std::byte*>(scratch.data())),
      inv_w_(scratch.data() + floats_per_corner * mesh.positions.size()) {
    const Options& options = projector.options();
    Tasks(options.parallel, mesh.positions.size()).for_each([&](Range range) {
        Block loaded;
        Block projected;
        std::uint8_t flags[block_size];
        const OutputArrays screen = projected.arrays();
        for_each_piece(range, block_size, [&](Range block) {
            kernels_for<ProjectKernels>(options).project(
                input_.projection(), input_.fetch(block, loaded), block.count,
                {screen.x, screen.y, screen.z, inv_w_ + block.first, flags, false});
            kernels_for<MeshKernels>(options).store_corners(
                {screen.x, screen.y, screen.z, nullptr}, flags, block.count,
                corners_ + block.first * sizeof(Corner));
        });
    });
}

KeptPrimitives ProjectedMesh::keep(Range piece, std::uint32_t* numbers, bool keep_positive,
                                   bool keep_negative) const {
    const IndexArray indices = {indices_.first + piece.first * corners_each_ * indices_.width,
                                indices_.width};
    return kernels_for<MeshKernels>(input_.options())
        .keep_primitives({corners_, indices, corners_each_, keep_positive, keep_negative},
                         piece.count,
                         {numbers, piece.count, static_cast<std::uint32_t>(piece.first)});
}

ClipPoint ProjectedMesh::clip_point(std::size_t primitive, std::size_t which) const {
    Block loaded;
    float clip[4];
    kernels_for<TransformKernels>(input_.options())
        .to_clip(input_.projection(), input_.fetch({vertex_of(primitive, which), 1}, loaded), 1,
                 {clip, clip + 1, clip + 2, clip + 3}, false);
    return {clip[0], clip[1], clip[2], clip[3]};
}

Outline ProjectedMesh::clipped(std::size_t primitive, SideLimits sides) const {
    SourceVertex vertices[3];
    for (std::size_t which = 0; which < corners_each_; ++which) {
        vertices[which] = {clip_point(primitive, which), screen_vertex(primitive, which)};
    }
    return clip({vertices, corners_each_}, projection(), sides);
}

} // namespace frusta::detail
