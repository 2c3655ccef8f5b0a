// Vectors to length 1.
#pragma once

#include "kernels/common/simd.hpp"
#include "kernels/transform/table.hpp"

namespace frusta::detail::FRUSTA_ISA {

template <class Math>
FRUSTA_INLINE Quad normalized(const Quad& vector) {
    auto squared = [](const Quad& v) {
        return Math::mul_add(v.z, v.z, Math::mul_add(v.y, v.y, v.x * v.x));
    };
    auto times = [](const Quad& v, Floats factor) {
        return Quad{v.x * factor, v.y * factor, v.z * factor, v.w};
    };
    Floats one(1.0f);
    Floats rough = squared(vector);
    Mask large = Floats(extreme_square) < rough;
    Mask tiny = rough < Floats(1 / extreme_square);
    if (Isa::bits(large | tiny) == 0) [[likely]] {
        return times(vector, Isa::divide(one, Isa::sqrt(rough)));
    }
    Quad scaled = times(vector, xsimd::select(tiny, Floats(rescale),
                                              xsimd::select(large, Floats(1 / rescale), one)));
    // Only a zero vector is shorter. Clang would move a select after the division, which then
    // traps.
    Ints length = as_ints(xsimd::abs(Isa::sqrt(squared(scaled))));
    return times(scaled,
                 Isa::divide(one, as_floats(xsimd::max(length, as_ints(Floats(smallest_w))))));
}

} // namespace frusta::detail::FRUSTA_ISA
