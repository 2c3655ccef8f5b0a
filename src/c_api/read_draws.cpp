#include "c_api/draws.hpp"

#include "c_api/call.hpp"

namespace frusta::c_api {
namespace {

Error read_listed_positions(const void* element, Mesh& out) noexcept {
    const auto* const in = static_cast<const frusta_positions*>(element);
    // Translating in full would take longer than projecting a small draw.
    if (in->struct_size == sizeof *in && in->format == FRUSTA_FORMAT_FLOAT32 && in->y == nullptr &&
        in->z == nullptr && in->stride_bytes != 0 && in->dequantization == nullptr &&
        in->survey_scale == nullptr && in->index_type == FRUSTA_INDICES_NONE &&
        in->index_count == 0) {
        out.positions =
            Positions::interleaved(static_cast<const float*>(in->x), in->count, in->stride_bytes);
        return Error::none;
    }
    const Result<Positions> positions = from_c(in);
    FRUSTA_CHECK(positions);
    out.positions = *positions;
    return Error::none;
}

Error read_listed_mesh(const void* element, Mesh& out) noexcept {
    const Result<Mesh> mesh = read_mesh(static_cast<const frusta_mesh*>(element));
    FRUSTA_CHECK(mesh);
    out = *mesh;
    return Error::none;
}

} // namespace

Result<Mesh> read_mesh(const frusta_mesh* mesh) noexcept {
    FRUSTA_CHECK(check_sized(mesh));
    const auto topology = saturated<Topology>(mesh->topology);
    FRUSTA_CHECK(check_enums(topology), unless(mesh->unindexed <= 1 && mesh->primitive_restart <= 1,
                                               Error::unknown_enum_value));
    if (mesh->unindexed == 1) {
        return attempt(Mesh::unindexed, from_c(mesh->positions), topology);
    }
    return assemble<Mesh>(from_c(mesh->positions),
                          read_indices(mesh->index_type, mesh->indices, mesh->index_count),
                          topology, mesh->primitive_restart == 1, mesh->base_vertex);
}

Result<Draws> read_draws(const frusta_draws* draws) noexcept {
    FRUSTA_CHECK(check_sized(draws));
    const Result<ModelMatrices> models = from_c(draws->models);
    const Result<Indices> indices =
        read_indices(draws->index_type, draws->indices, draws->index_count);
    FRUSTA_CHECK(
        unless(draws->positions == nullptr || draws->meshes == nullptr, Error::ambiguous_argument),
        models, indices);
    const std::size_t count = draws->mesh_count;
    const MeshTable meshes =
        draws->meshes != nullptr
            ? MeshTable{draws->meshes, count, sizeof(frusta_mesh), true, read_listed_mesh}
            : MeshTable{draws->positions, count, sizeof(frusta_positions), false,
                        read_listed_positions};
    return Draws(meshes, strided(draws->mesh_of, models->size(), draws->mesh_of_stride_bytes),
                 *models, {*indices, draws->index_type != FRUSTA_INDICES_NONE});
}

} // namespace frusta::c_api
