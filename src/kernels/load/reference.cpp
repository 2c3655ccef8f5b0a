// Reference loaders.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/load/table.hpp"

namespace frusta::detail::reference {
namespace {

void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto [x, y, z] = floats_at(in, i);
        out.x[i] = x;
        out.y[i] = y;
        out.z[i] = z;
    }
}

void load_doubles(const Vertices& in, std::size_t count, const DoubleOutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto [x, y, z] = doubles_at(in, i);
        out.x[i] = x;
        out.y[i] = y;
        out.z[i] = z;
    }
}

void narrow_doubles(const double* origin, const Vertices& in, std::size_t count,
                    const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto [x, y, z] = doubles_at(in, i);
        out.x[i] = static_cast<float>(x - origin[0]);
        out.y[i] = static_cast<float>(y - origin[1]);
        out.z[i] = static_cast<float>(z - origin[2]);
    }
}

void multiply_doubles(const Vertices& in, std::size_t count, const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        write_clip(out, i, multiplied_at(in, i));
    }
}

template <class Math>
constexpr LoadKernels table = {
    .load = load,
    .load_doubles = load_doubles,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(LoadKernels)
