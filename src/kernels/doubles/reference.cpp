// Reference mapping in double.
#include "kernels/common/reference.hpp"
#include "kernels/doubles/table.hpp"

namespace frusta::detail::reference {
namespace {

void map_all(const DoubleMap& map, const FloatsOrDoubles& in, std::size_t count,
             const FloatOrDoubleOutputs& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto get = [&](const float* floats, const double* doubles) {
            return in.floats.x != nullptr ? double{floats[i]} : doubles[i];
        };
        const double x = get(in.floats.x, in.doubles.x);
        const double y = get(in.floats.y, in.doubles.y);
        const double z = get(in.floats.z, in.doubles.z);
        const auto times = [&](const double* row) {
            return row[0] * x + row[1] * y + row[2] * z + row[3];
        };
        const auto put = [&](std::size_t axis, float* floats, double* doubles) {
            double value = times(map.rows[axis]);
            if (map.divides) {
                value = value * (1 / times(map.rows[3])) + map.origin[axis];
            }
            if (out.floats.x != nullptr) {
                floats[i] = static_cast<float>(value);
            } else {
                doubles[i] = value;
            }
        };
        put(0, out.floats.x, out.doubles.x);
        put(1, out.floats.y, out.doubles.y);
        put(2, out.floats.z, out.doubles.z);
    }
}

template <class Math>
constexpr DoubleKernels table = {.map = map_all};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(DoubleKernels)
