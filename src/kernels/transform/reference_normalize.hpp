// Vectors to length 1.
#pragma once

#include "kernels/common/reference_vertex.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail::reference {

template <class Math>
Clip normalized(const Clip& vector) {
    const auto squared = [](float x, float y, float z) {
        return Math::mul_add(z, z, Math::mul_add(y, y, x * x));
    };
    const float rough = squared(vector.x, vector.y, vector.z);
    const float factor =
        rough < 1 / extreme_square ? rescale : (rough > extreme_square ? 1 / rescale : 1);
    const float x = vector.x * factor;
    const float y = vector.y * factor;
    const float z = vector.z * factor;
    const float length = std::sqrt(squared(x, y, z));
    const float inverse = 1 / (length == 0 ? 1 : length);
    return {x * inverse, y * inverse, z * inverse, vector.w};
}

} // namespace frusta::detail::reference
