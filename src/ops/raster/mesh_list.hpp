// One mesh or a list of draws, as the calls that draw triangles take either.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/mesh/table.hpp"
#include "ops/draws/draw_list.hpp"

#include <frusta/draw_triangles.hpp>

#include <optional>

namespace frusta::detail {

/// Borrows what it was made from. Once it is checked, the tasks of a job may share one.
class MeshList {
public:
    explicit MeshList(const Mesh& mesh) : mesh_(&mesh) {}
    /// `draws` have passed `check_draws`.
    explicit MeshList(const Draws& draws) : draws_(draws) {}

    std::size_t size() const { return draws_ ? draws_->size() : 1; }
    const Mesh& mesh(std::size_t i, Mesh& spare) const {
        return draws_ ? draws_->mesh(i, spare) : *mesh_;
    }
    std::optional<Mat4> model(std::size_t i) const {
        return draws_ ? std::optional(draws_->models()[i]) : std::nullopt;
    }
    std::size_t triangles_of(std::size_t i) const noexcept;

    /// Checks every mesh, that `scratch_floats` serve it, and that the triangles can be numbered
    /// from `first_index`.
    Error check(const Options& options, std::size_t scratch_floats,
                std::size_t first_index) noexcept;

    /// The vertices from the lowest to the highest that one of the checked meshes names.
    Range vertices_named(const Options& options, const Mesh& mesh) const noexcept;

private:
    const Mesh* mesh_ = nullptr;
    IndexSpan span_ = {}; ///< Of `mesh_`, whose indices need not be read again.
    std::optional<DrawList> draws_;
};

/// A vertex times the first three rows of `matrix`, in double.
Vec3 vertex_under(const Mat4& matrix, const LoadStage& loader, std::size_t vertex) noexcept;

/// 1 if only clockwise triangles are kept, -1 if only the others are, and 0 if all are.
inline float kept_winding(const DrawTriangleOptions& options) {
    const bool clockwise = (options.cull == Cull::back) == (options.front == Winding::clockwise);
    return options.cull == Cull::none ? 0.0f : (clockwise ? 1.0f : -1.0f);
}

} // namespace frusta::detail
