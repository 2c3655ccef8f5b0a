// The kernel that multiplies by a matrix without the divide, and may normalise.
#pragma once

#include "kernels/common/arrays.hpp"

#include <frusta/mat4.hpp>
#include <frusta/points.hpp>

namespace frusta::detail {

/// A squared length outside 1 / extreme_square .. extreme_square is brought back by `rescale`.
constexpr float extreme_square = 0x1p80f;
constexpr float rescale = 0x1p90f;

struct TransformKernels {
    /// The shape is `general`, or `parallel` if w is not wanted. `count` is not 0.
    void (*transform)(const Projection& projection, const Vertices& in, std::size_t count,
                      const AnyOutputs& out, Normalize normalize);
};

} // namespace frusta::detail
