// A frame's list of draws: many meshes, each in its own buffer and under its own matrix.
#pragma once

#include <frusta/mesh.hpp>
#include <frusta/model_matrices.hpp>
#include <frusta/projector.hpp>

namespace frusta {

namespace detail {

/// An array of `Positions`, of `Mesh`, or of a binding's own structs.
struct MeshTable {
    const void* first = nullptr;
    std::size_t count = 0;
    std::size_t stride = sizeof(Positions);
    bool has_primitives = false;
    /// Null, unless an element must be translated. It sets `out.positions`, and the other members
    /// too if the table `has_primitives`.
    Error (*read)(const void* element, Mesh& out) noexcept = nullptr;
};

} // namespace detail

/// Draw i is `meshes[mesh_of[i]]` under `models[i]`, so the last two have equal counts. All three
/// are borrowed. A call looks only at the meshes that its draws name, and a mesh number out of
/// range is `Error::index_out_of_range`.
class Draws {
public:
    /// For the calls on vertices. A call on triangles gives `Error::missing_indices`.
    Draws(std::span<const Positions> meshes, const Strided<const std::uint32_t>& mesh_of,
          const ModelMatrices& models) noexcept
        : Draws(table_of(meshes), mesh_of, models, {}) {}

    /// For every call. Those on vertices take all of a mesh's positions.
    Draws(std::span<const Mesh> meshes, const Strided<const std::uint32_t>& mesh_of,
          const ModelMatrices& models) noexcept
        : Draws({meshes.data(), meshes.size(), sizeof(Mesh), true}, mesh_of, models, {}) {}

    /// The draws that `indices` name, in that order, such as those that a cull kept. A subset of a
    /// subset is `Error::unsupported_format`.
    Draws subset(const Indices& indices) const noexcept {
        return {meshes_, mesh_of_, models_, subset_.narrowed(indices)};
    }

    /// The same draws, of another attribute: `normals[m]` takes the place of mesh m.
    Draws with_meshes(std::span<const Positions> normals) const noexcept {
        return {table_of(normals), mesh_of_, models_, subset_};
    }

    /// The number of draws.
    constexpr std::size_t size() const noexcept { return subset_.size_of(mesh_of_.size()); }
    /// A range of the draws, as `Positions::slice` takes it.
    Draws slice(std::size_t first, std::size_t count) const noexcept {
        if (subset_.is_set) {
            return {meshes_, mesh_of_, models_, subset_.slice(first, count)};
        }
        return {meshes_, mesh_of_.slice(first, count), models_.slice(first, count), {}};
    }

    /// Not part of the API.
    Draws(const detail::MeshTable& meshes, const Strided<const std::uint32_t>& mesh_of,
          const ModelMatrices& models, const detail::Subset& subset) noexcept
        : meshes_(meshes), mesh_of_(mesh_of), models_(models), subset_(subset) {}
    const detail::MeshTable& internal_meshes() const noexcept { return meshes_; }
    const Strided<const std::uint32_t>& internal_mesh_of() const noexcept { return mesh_of_; }
    const ModelMatrices& internal_models() const noexcept { return models_; }
    const detail::Subset& internal_subset() const noexcept { return subset_; }

private:
    static detail::MeshTable table_of(std::span<const Positions> meshes) noexcept {
        return {meshes.data(), meshes.size()};
    }

    detail::MeshTable meshes_;
    Strided<const std::uint32_t> mesh_of_;
    ModelMatrices models_;
    detail::Subset subset_;
};

/// The floats of scratch that serve the calls on triangles, for any list of draws from the same
/// meshes. Where threads share `setup_triangles`, each needs this much to run at full speed.
FRUSTA_API std::size_t scratch_size(const Draws& draws) noexcept;

/// What `project_draws` tells of each draw, if it is wanted. Each has room for `draws.size()`
/// elements, or more.
struct DrawRecords {
    /// The element of the output that holds the draw's first vertex. With these, more than
    /// 2^32 - 1 vertices in all is `Error::too_many_elements`.
    Strided<std::uint32_t> starts = {};
    /// Of the draw's flags, whether or not the flags themselves are wanted.
    Strided<Summary> summaries = {};
};

/// Writes the vertices of draw after draw, with the bits that `with_model` and `project` give them,
/// and returns how many. Under a matrix that is not finite every vertex is `flag::invalid`, and the
/// other draws are as they would be.
///
/// Each output may have more room than is needed, and the rest is left alone. Less is
/// `Error::output_too_small`. To learn the room, ask for no output: `project_draws(projector,
/// draws, {})`. No output may overlap an input.
FRUSTA_API Result<std::size_t> project_draws(const Projector& projector, const Draws& draws,
                                             const ScreenPoints& out,
                                             const DrawRecords& each = {}) noexcept;

/// The same to clip space, with the bits of `transform_to_clip(matrix * model, ...)`. A model that
/// is not finite gives results that are not.
FRUSTA_API Result<std::size_t> transform_draws_to_clip(const Mat4& matrix, const Draws& draws,
                                                       const ClipPoints& out,
                                                       const Strided<std::uint32_t>& starts = {},
                                                       const Options& options = {}) noexcept;

/// The same for `draws.with_meshes(normals)`, with the bits of `transform_normals(matrix * model,
/// ...)`. `matrix` is affine: the identity for normals in the world, or a view. A model that
/// `transform_normals` would refuse gives NaNs.
FRUSTA_API Result<std::size_t> transform_draw_normals(const Mat4& matrix, const Draws& normals,
                                                      const Points& out,
                                                      Normalize normalize = Normalize::yes,
                                                      const Options& options = {}) noexcept;

} // namespace frusta
