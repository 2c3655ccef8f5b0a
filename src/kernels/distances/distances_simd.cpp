// Distances along a view.
#include "kernels/common/simd.hpp"
#include "kernels/distances/table.hpp"
#include "simd/doubles.hpp"

#include <cfloat>

namespace frusta::detail::FRUSTA_ISA {
namespace {

template <class In>
FRUSTA_KERNEL void measure(const DistanceGauge& given, const In& arrays, std::size_t count,
                           double* out) {
    DistanceGauge gauge = given;
    In in = arrays;
    const auto if_finite = [&](Doubles::Half distance) {
        return xsimd::select(xsimd::abs(distance) <= Doubles::Half(DBL_MAX), distance,
                             Doubles::Half(gauge.if_not_finite));
    };
    for_each_batch(count, [&](auto batch) {
        Doubles sum = Doubles::load(batch, in.x) * gauge.row[0] +
                      Doubles::load(batch, in.y) * gauge.row[1] +
                      Doubles::load(batch, in.z) * gauge.row[2] + Doubles::spread(gauge.row[3]);
        Doubles{if_finite(sum.low), if_finite(sum.high)}.store(batch, out);
    });
}

template <class Math>
constexpr DistanceKernels table = {
    .of_floats = measure<Arrays>,
    .of_doubles = measure<DoubleArrays>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(DistanceKernels)
