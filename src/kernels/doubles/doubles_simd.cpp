// Batches of points through a matrix in double.
#include "kernels/common/simd.hpp"
#include "kernels/doubles/table.hpp"
#include "simd/doubles.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_KERNEL void map_all(const DoubleMap& map, const FloatsOrDoubles& in, std::size_t count,
                           const FloatOrDoubleOutputs& out) {
    for_each_batch(count, [&](auto batch) {
        const auto get = [&](const float* floats, const double* doubles) {
            return in.floats.x != nullptr ? Doubles::widen(batch.load(floats))
                                          : Doubles::load(batch, doubles);
        };
        Doubles x = get(in.floats.x, in.doubles.x);
        Doubles y = get(in.floats.y, in.doubles.y);
        Doubles z = get(in.floats.z, in.doubles.z);
        const auto times = [&](const double* row) {
            return x * row[0] + y * row[1] + z * row[2] + Doubles::spread(row[3]);
        };
        Doubles inv_w = Doubles::spread(1);
        if (map.divides) {
            inv_w = inv_w / times(map.rows[3]);
        }
        const auto put = [&](std::size_t axis, float* floats, double* doubles) {
            Doubles value = times(map.rows[axis]);
            if (map.divides) {
                value = value * inv_w + Doubles::spread(map.origin[axis]);
            }
            if (out.floats.x != nullptr) {
                batch.store(floats, value.narrow());
            } else {
                value.store(batch, doubles);
            }
        };
        put(0, out.floats.x, out.doubles.x);
        put(1, out.floats.y, out.doubles.y);
        put(2, out.floats.z, out.doubles.z);
    });
}

template <class Math>
constexpr DoubleKernels table = {.map = map_all};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(DoubleKernels)
