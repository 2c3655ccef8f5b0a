// Reference loaders.
#include "kernels/common/reference.hpp"
#include "kernels/load/table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace frusta::detail::reference {
namespace {

float from_half(std::uint16_t bits) {
    const int exponent = bits >> 10 & 0x1F;
    const int fraction = bits & 0x3FF;
    float magnitude = 0;
    if (exponent == 0) {
        magnitude = std::ldexp(static_cast<float>(fraction), -24);
    } else if (exponent < 31) {
        magnitude = std::ldexp(static_cast<float>(0x400 + fraction), exponent - 25);
    } else {
        magnitude = fraction == 0 ? std::numeric_limits<float>::infinity()
                                  : std::numeric_limits<float>::quiet_NaN();
    }
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

float decode(Format format, const std::byte* vertex, std::size_t axis) {
    switch (format) {
    case Format::float16:
        return from_half(read<std::uint16_t>(vertex, axis));
    case Format::int8:
        return read<std::int8_t>(vertex, axis);
    case Format::uint8:
        return read<std::uint8_t>(vertex, axis);
    case Format::int16:
        return read<std::int16_t>(vertex, axis);
    case Format::uint16:
        return read<std::uint16_t>(vertex, axis);
    case Format::snorm8:
        return std::max(static_cast<float>(read<std::int8_t>(vertex, axis)) / 127, -1.0f);
    case Format::unorm8:
        return static_cast<float>(read<std::uint8_t>(vertex, axis)) / 255;
    case Format::snorm16:
        return std::max(static_cast<float>(read<std::int16_t>(vertex, axis)) / 32767, -1.0f);
    case Format::unorm16:
        return static_cast<float>(read<std::uint16_t>(vertex, axis)) / 65535;
    case Format::float32:
    case Format::float64:
        break;
    }
    return read<float>(vertex, axis);
}

void load(const Vertices& in, std::size_t count, const OutputArrays& out) {
    float* const planes[] = {out.x, out.y, out.z};
    for (std::size_t i = 0; i < count; ++i) {
        const std::byte* vertex = in.first + index_at(in.indices, i) * in.stride;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            float value = decode(in.format, vertex, axis);
            if (in.format != Format::float32) {
                value = value * in.dequantization->scale[axis] + in.dequantization->offset[axis];
            }
            planes[axis][i] = value;
        }
    }
}

void narrow_doubles(const double* origin, const DoubleArrays& in, std::size_t count,
                    const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        out.x[i] = static_cast<float>(in.x[i] - origin[0]);
        out.y[i] = static_cast<float>(in.y[i] - origin[1]);
        out.z[i] = static_cast<float>(in.z[i] - origin[2]);
    }
}

void multiply_doubles(const double* matrix, const DoubleArrays& in, std::size_t count,
                      const OutputArrays& out) {
    for (std::size_t i = 0; i < count; ++i) {
        const auto times = [&](const double* row) {
            return static_cast<float>(row[0] * in.x[i] + row[4] * in.y[i] + row[8] * in.z[i] +
                                      row[12]);
        };
        out.x[i] = times(matrix);
        out.y[i] = times(matrix + 1);
        out.z[i] = times(matrix + 2);
        if (out.w != nullptr) {
            out.w[i] = times(matrix + 3);
        }
    }
}

std::uint32_t largest_index(const IndexArray& indices, std::size_t count) {
    std::size_t largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        largest = std::max(largest, index_at(indices, i));
    }
    return static_cast<std::uint32_t>(largest);
}

template <class Math>
constexpr LoadKernels table = {
    .load = load,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
    .largest_index = largest_index,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(LoadKernels)
