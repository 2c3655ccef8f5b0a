// One of a group's matrices, for the kernels that take a single one.
#pragma once

#include "kernels/instances/table.hpp"

namespace frusta::detail::reference {

inline Projection with_composed(Projection projection, const ComposedMatrices& composed,
                                std::size_t i) {
    for (std::size_t k = 0; k < 16; ++k) {
        projection.rows[k / 4][k % 4] = composed.rows[k / 4][k % 4][i];
    }
    projection.z_per_w = composed.z_per_w[i];
    projection.shape = static_cast<Shape>(composed.shapes[i]);
    return projection;
}

} // namespace frusta::detail::reference
