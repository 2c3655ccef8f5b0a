#include "ops/mesh/projected_mesh.hpp"

#include "base/checks.hpp"
#include "exec/tasks.hpp"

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
                             std::size_t corners, SideLimits sides) noexcept
    : input_(input_of(projector, mesh.positions)), exact_(projector, mesh.positions),
      indices_(array_of(mesh.indices)), corners_each_(corners),
      size_(mesh.indices.size() / corners), corners_(reinterpret_cast<std::byte*>(scratch.data())),
      inv_w_(scratch.data() + floats_per_corner * mesh.positions.size()) {
    const Options& options = projector.options();
    const ClipBounds bounds = {sides, exact_.planes()};
    Tasks(options.parallel, mesh.positions.size()).for_each([&](Range range) {
        Block loaded;
        for_each_block(range, input_.loader().is_direct(), [&](Range block) {
            kernels_for<MeshKernels>(options).project_corners(
                input_.projection(), bounds, input_.fetch(block, loaded), block.count,
                corners_ + block.first * sizeof(Corner), inv_w_ + block.first);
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

SourceVertex ProjectedMesh::source_vertex(std::size_t primitive, std::size_t which) const {
    const std::uint32_t flags = corner(primitive, which).flags;
    return {exact_[vertex_of(primitive, which)], (flags & Corner::needs_clipper) == 0,
            static_cast<std::uint8_t>(flags), screen_vertex(primitive, which)};
}

} // namespace frusta::detail
