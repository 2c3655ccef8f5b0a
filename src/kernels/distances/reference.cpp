// Reference distances along a view.
#include "kernels/common/reference.hpp"
#include "kernels/distances/table.hpp"

namespace frusta::detail::reference {
namespace {

template <class In>
void measure(const DistanceGauge& gauge, const In& in, std::size_t count, double* out) {
    const auto& row = gauge.row;
    for (std::size_t i = 0; i < count; ++i) {
        const double distance = row[0] * in.x[i] + row[1] * in.y[i] + row[2] * in.z[i] + row[3];
        out[i] = std::isfinite(distance) ? distance : gauge.if_not_finite;
    }
}

template <class Math>
constexpr DistanceKernels table = {
    .of_floats = measure<Arrays>,
    .of_doubles = measure<DoubleArrays>,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(DistanceKernels)
