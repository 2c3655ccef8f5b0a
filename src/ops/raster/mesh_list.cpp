#include "ops/raster/mesh_list.hpp"

#include "math/view_geometry.hpp"
#include "ops/mesh/exact_vertices.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta::detail {

std::size_t MeshList::triangles_of(std::size_t i) const noexcept {
    Mesh spare;
    return mesh(i, spare).triangle_count();
}

Error MeshList::check(const Options& options, std::size_t scratch_floats,
                      std::size_t first_index) noexcept {
    FRUSTA_CHECK(check_numbered(first_index));
    std::size_t numbers_left = UINT32_MAX - first_index;
    for (std::size_t i = 0; i < size(); ++i) {
        Mesh spare;
        const Mesh& each = mesh(i, spare);
        if (i == 0 || draws_->mesh_number(i) != draws_->mesh_number(i - 1)) {
            const Result<IndexSpan> span = check_mesh(options, each, 3);
            FRUSTA_CHECK(span,
                         unless(scratch_floats >= scratch_size(each), Error::scratch_too_small));
            span_ = *span;
        }
        FRUSTA_CHECK(unless(each.triangle_count() <= numbers_left, Error::too_many_elements));
        numbers_left -= each.triangle_count();
    }
    return Error::none;
}

Range MeshList::vertices_named(const Options& options, const Mesh& mesh) const noexcept {
    const Result<IndexSpan> span = draws_ ? check_mesh(options, mesh, 3) : span_;
    if (!span || span->end == 0) {
        return {0, 0};
    }
    const auto base = base_vertex_of<std::uint64_t>(mesh);
    return {static_cast<std::size_t>(span->lowest + base),
            static_cast<std::size_t>(span->end - span->lowest)};
}

Vec3 vertex_under(const Mat4& matrix, const LoadStage& loader, std::size_t vertex) noexcept {
    const auto [x, y, z] = exact_position(loader.vertices_from(0), vertex);
    const Vec3 p = {x, y, z};
    return {row_at(matrix, 0, p), row_at(matrix, 1, p), row_at(matrix, 2, p)};
}

} // namespace frusta::detail
