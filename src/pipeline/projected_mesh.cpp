#include "pipeline/projected_mesh.hpp"

#include "pipeline/access.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/project.hpp"

namespace frusta::detail {
namespace {

constexpr std::size_t floats_per_corner = sizeof(kernels::Corner) / sizeof(float);
static_assert(floats_per_corner + 1 == scratch_floats_per_vertex, "A Corner, and 1 / w");
constexpr std::size_t work_per_primitive = 2;

} // namespace

Error check_mesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                 std::size_t corners) noexcept {
    const kernels::Table& table = *Access::runner(projector).table;
    FRUSTA_CHECK(first_error(
        check_numbered(mesh.positions.size()), check_numbered(mesh.indices.size() / corners),
        unless(mesh.indices.size() % corners == 0, Error::incomplete_primitive)));
    const bool indexed = Access::bytes(mesh.indices).wanted() || mesh.positions.size() == 0;
    FRUSTA_CHECK(
        first_error(check_positions(table, mesh.positions), unless(indexed, Error::missing_indices),
                    check_span(scratch),
                    unless(scratch.size() >= scratch_size(mesh), Error::scratch_too_small)));
    return check_indices(table, mesh.indices, mesh.positions.size());
}

ProjectedMesh::ProjectedMesh(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                             std::size_t corners) noexcept
    : feed_(feed_of(projector, mesh.positions)), indices_(array_of(mesh.indices)),
      corners_each_(corners), size_(mesh.indices.size() / corners),
      tasks_(projector.options().parallel, size_, work_per_primitive),
      corners_(reinterpret_cast<std::byte*>(scratch.data())),
      inv_w_(scratch.data() + floats_per_corner * mesh.positions.size()) {
    const kernels::Table& table = feed_.table();
    Tasks(projector.options().parallel, mesh.positions.size()).for_each([&](Range range) {
        Block loaded;
        Block projected;
        std::uint8_t flags[block_size];
        const kernels::OutputArrays screen = projected.arrays();
        for_each_piece(range, block_size, [&](Range block) {
            table.project(feed_.projection(), feed_.fetch(block, loaded), block.count,
                          {screen.x, screen.y, screen.z, inv_w_ + block.first, flags, false});
            table.store_corners({screen.x, screen.y, screen.z, nullptr}, flags, block.count,
                                corners_ + block.first * sizeof(kernels::Corner));
        });
    });
}

kernels::KeptPrimitives ProjectedMesh::keep(Range piece, std::uint32_t* numbers, bool keep_positive,
                                            bool keep_negative) const {
    const kernels::IndexArray indices = {
        indices_.first + piece.first * corners_each_ * indices_.width, indices_.width};
    return feed_.table().keep_primitives(
        {corners_, indices, corners_each_, keep_positive, keep_negative}, piece.count,
        {numbers, piece.count, static_cast<std::uint32_t>(piece.first)});
}

ClipPoint ProjectedMesh::clip_point(std::size_t primitive, std::size_t which) const {
    Block loaded;
    float clip[4];
    feed_.table().to_clip(feed_.projection(), feed_.fetch({vertex_of(primitive, which), 1}, loaded),
                          1, {clip, clip + 1, clip + 2, clip + 3}, false);
    return {clip[0], clip[1], clip[2], clip[3]};
}

Outline ProjectedMesh::clipped(std::size_t primitive, kernels::Reach reach) const {
    SourceVertex vertices[3];
    for (std::size_t which = 0; which < corners_each_; ++which) {
        vertices[which] = {clip_point(primitive, which), screen_vertex(primitive, which)};
    }
    return clip({vertices, corners_each_}, projection(), reach);
}

} // namespace frusta::detail
