// Tangents of four parts, as in glTF, whose bitangent is `cross(normal, xyz) * w`.
#pragma once

#include <frusta/mat4.hpp>
#include <frusta/options.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>

namespace frusta {

/// The w of each tangent. A matrix that mirrors negates it, so that the bitangent moves with the
/// surface. Element i is for element i of the tangents, also where those are a subset.
struct TangentSigns {
    Strided<const float> rest = {}; ///< If it is left out, each is 1.
    Strided<float> out = {};        ///< Skipped if it is left out. It may be `rest` itself.
};

/// By an affine `matrix` without its translation, and then to length 1.
FRUSTA_API Result<void> transform_tangents(const Mat4& matrix, const Positions& tangents,
                                           const Points& out, const TangentSigns& signs,
                                           const Options& options = {}) noexcept;

} // namespace frusta
