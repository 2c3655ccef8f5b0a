// A mesh's vertices in clip space, in double, for the few primitives that meet the clipper.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/mesh/table.hpp"
#include "ops/mesh/clipper.hpp"

namespace frusta::detail {

class ExactVertices {
public:
    /// Borrows `positions`, which have passed `check_positions`.
    ExactVertices(const Projector& projector, const Positions& positions) noexcept;

    ClipPoint operator[](std::size_t vertex) const noexcept;

    /// The view's planes, worked out in double and then narrowed.
    ViewPlanes planes() const noexcept;

private:
    Vec3 position(std::size_t vertex) const;

    const Projector& projector_;
    const Positions& positions_;
    double rows_[4][4];
};

} // namespace frusta::detail
