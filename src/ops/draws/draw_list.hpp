// Checking a list of draws, and walking it. Draw i is the i-th of the list's subset, if it has one.
#pragma once

#include "exec/matrix_list.hpp"

#include <frusta/draws.hpp>

namespace frusta::detail {

/// Checks the list itself: its arrays, its subset and each draw's mesh number. The meshes are for
/// the call to check, as it would check one.
Error check_draws(const Options& options, const Draws& draws) noexcept;

/// Borrows draws that have passed `check_draws`. Immutable, so the tasks of a job may share one.
class DrawList {
public:
    explicit DrawList(const Draws& draws)
        : meshes_(draws.internal_meshes()), mesh_of_(draws.internal_mesh_of()),
          chosen_(array_of(draws.internal_subset())),
          models_(draws.internal_models(), draws.internal_subset()), size_(draws.size()) {}

    std::size_t size() const { return size_; }
    const MatrixList& models() const { return models_; }

    std::uint32_t mesh_number(std::size_t i) const {
        const std::size_t offset = reference::index_at(chosen_, i) * mesh_of_.stride_bytes();
        return reference::read<std::uint32_t>(
            reinterpret_cast<const std::byte*>(advance(mesh_of_.data(), offset)));
    }

    /// Draw i's mesh: the caller's own, or a translation in `spare`. One that cannot be translated
    /// has positions that `check_positions` refuses with the cause. In a list of `Positions` it has
    /// no indices.
    const Mesh& mesh(std::size_t i, Mesh& spare) const {
        const void* const element = element_of(i);
        return meshes_.read == nullptr && meshes_.has_primitives
                   ? *static_cast<const Mesh*>(element)
                   : translate(element, spare);
    }

    /// The same, of its positions alone. They are a Mesh's first member.
    const Positions& positions(std::size_t i, Mesh& spare) const {
        const void* const element = element_of(i);
        return meshes_.read == nullptr ? *static_cast<const Positions*>(element)
                                       : translate(element, spare).positions;
    }

private:
    const void* element_of(std::size_t i) const {
        return static_cast<const std::byte*>(meshes_.first) + mesh_number(i) * meshes_.stride;
    }
    const Mesh& translate(const void* element, Mesh& spare) const noexcept;

    MeshTable meshes_;
    Strided<const std::uint32_t> mesh_of_;
    IndexArray chosen_;
    MatrixList models_;
    std::size_t size_;
};

} // namespace frusta::detail
