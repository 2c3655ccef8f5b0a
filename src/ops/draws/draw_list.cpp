#include "ops/draws/draw_list.hpp"

#include <cstddef>

namespace frusta::detail {

static_assert(std::is_standard_layout_v<Mesh> && offsetof(Mesh, positions) == 0);

Error check_draws(const Options& options, const Draws& draws) noexcept {
    const MeshTable& meshes = draws.internal_meshes();
    const Strided<const std::uint32_t>& mesh_of = draws.internal_mesh_of();
    const ModelMatrices& models = draws.internal_models();
    FRUSTA_CHECK(check_extent(meshes.first, meshes.count, meshes.stride, meshes.stride),
                 check_input(mesh_of), check_matrices(options, models),
                 unless(mesh_of.size() == models.size(), Error::count_mismatch),
                 check_subset(options, draws.internal_subset(), mesh_of.size()));
    const DrawList list(draws);
    bool in_range = true;
    for (std::size_t i = 0; i < list.size(); ++i) {
        in_range &= list.mesh_number(i) < meshes.count;
    }
    return unless(in_range, Error::index_out_of_range);
}

const Mesh& DrawList::translate(const void* element, Mesh& spare) const noexcept {
    if (meshes_.read == nullptr) {
        spare = {*static_cast<const Positions*>(element)};
    } else if (const Error error = meshes_.read(element, spare); error != Error::none) {
        spare = Mesh::unindexed(Positions::internal_refused(error));
    }
    return spare;
}

} // namespace frusta::detail
