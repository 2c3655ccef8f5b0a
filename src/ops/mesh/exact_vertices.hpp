// A mesh's vertices in clip space, in double, for the few primitives that meet the clipper.
#pragma once

#include "exec/load_stage.hpp"
#include "kernels/mesh/table.hpp"
#include "ops/mesh/clipper.hpp"

namespace frusta::detail {

class ExactVertices {
public:
    /// Borrows the positions of `loader`.
    ExactVertices(const Projector& projector, const LoadStage& loader) noexcept;

    ClipPoint operator[](std::size_t vertex) const noexcept;

    /// How far the same sums in float can be trusted.
    ClipBounds bounds(SideLimits guard_band) const noexcept;

private:
    Vertices vertices_;
    double rows_[4][4];
};

} // namespace frusta::detail
