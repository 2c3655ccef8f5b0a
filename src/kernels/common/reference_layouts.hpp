// One vertex from any layout and format, and one result to any layout.
#pragma once

#include "kernels/common/reference_vertex.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace frusta::detail::reference {

inline float from_half(std::uint16_t bits) {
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

inline float decode(Format format, const std::byte* component) {
    switch (format) {
    case Format::float16:
        return from_half(read<std::uint16_t>(component));
    case Format::int8:
        return read<std::int8_t>(component);
    case Format::uint8:
        return read<std::uint8_t>(component);
    case Format::int16:
        return read<std::int16_t>(component);
    case Format::uint16:
        return read<std::uint16_t>(component);
    case Format::snorm8:
        return std::max(static_cast<float>(read<std::int8_t>(component)) / 127, -1.0f);
    case Format::unorm8:
        return static_cast<float>(read<std::uint8_t>(component)) / 255;
    case Format::snorm16:
        return std::max(static_cast<float>(read<std::int16_t>(component)) / 32767, -1.0f);
    case Format::unorm16:
        return static_cast<float>(read<std::uint16_t>(component)) / 65535;
    case Format::float32:
    case Format::float64:
    case Format::survey32:
        break;
    }
    return read<float>(component);
}

inline const std::byte* component_of(const Vertices& in, std::size_t i, std::size_t axis) {
    return in.components[axis] + index_at(in.indices, i) * in.stride;
}

inline std::array<float, 3> floats_at(const Vertices& in, std::size_t i) {
    std::array<float, 3> point;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        point[axis] = decode(in.format, component_of(in, i, axis));
        if (in.format != Format::float32) {
            const Dequantization& map = in.decoding->quantized;
            point[axis] = point[axis] * map.scale[axis] + map.offset[axis];
        }
    }
    return point;
}

inline std::array<double, 3> doubles_at(const Vertices& in, std::size_t i) {
    std::array<double, 3> point;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::byte* component = component_of(in, i, axis);
        if (in.format == Format::survey32) {
            const SurveyScale& map = in.decoding->survey;
            point[axis] = read<std::int32_t>(component) * map.scale[axis] + map.offset[axis];
        } else {
            point[axis] = read<double>(component);
        }
    }
    return point;
}

inline Clip multiplied_at(const Vertices& in, std::size_t i) {
    const std::array<double, 3> p = doubles_at(in, i);
    const auto times = [&](const double* row) {
        return static_cast<float>(row[0] * p[0] + row[4] * p[1] + row[8] * p[2] + row[12]);
    };
    return {times(in.matrix), times(in.matrix + 1), times(in.matrix + 2), times(in.matrix + 3)};
}

template <class Math>
Clip clip_at(const Projection& projection, const Vertices& in, std::size_t i) {
    if (in.format == Format::float64 || in.format == Format::survey32) {
        return multiplied_at(in, i);
    }
    const std::array<float, 3> p = floats_at(in, i);
    return to_clip<Math>(projection, p[0], p[1], p[2]);
}

template <class Math>
Clip clip_at(const Projection& projection, const Interleaved& in, std::size_t i) {
    const std::byte* vertex = in.first + i * in.stride;
    return to_clip<Math>(projection, read<float>(vertex, 0), read<float>(vertex, 1),
                         read<float>(vertex, 2));
}

template <class T>
void write_if_wanted(const AnyOutput& out, std::size_t i, T value) {
    if (out.first != nullptr) {
        write(out.first + i * out.stride, 0, value);
    }
}

inline void write_floats(const AnyOutputs& out, std::size_t i, const std::array<float, 4>& values) {
    for (std::size_t component = 0; component < 4; ++component) {
        write_if_wanted(out.floats[component], i, values[component]);
    }
}

} // namespace frusta::detail::reference
