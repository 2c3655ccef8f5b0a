// The library's small structs, which cross to and from Python as sequences of numbers.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/mat4.hpp>
#include <frusta/pinhole.hpp>
#include <frusta/vec3.hpp>

#include <nanobind/stl/array.h>

#include <algorithm>
#include <tuple>

namespace frusta::python {

template <std::size_t Count>
using Numbers = std::array<double, Count>;

/// The values of the members of Conventions, in order.
using ConventionCodes = std::array<std::uint8_t, 5>;

/// A struct whose first members are these doubles, in order.
template <class Struct, std::size_t Count>
Struct as(const Numbers<Count>& values) {
    return std::apply([](auto... value) { return Struct{value...}; }, values);
}

inline Numbers<3> numbers(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Matrices cross row by row.
inline Mat4 mat4(const Numbers<16>& rows) {
    return Mat4::from_row_major(rows.data());
}

inline Numbers<16> numbers(const Mat4& matrix) {
    Numbers<16> rows = {};
    std::copy_n(transpose(matrix).data(), rows.size(), rows.begin());
    return rows;
}

inline Numbers<16> numbers(const OpenCvPose& pose) {
    const auto& [r, t] = pose;
    return {r[0], r[1], r[2], t.x, r[3], r[4], r[5], t.y, r[6], r[7], r[8], t.z, 0, 0, 0, 1};
}

inline Conventions conventions(const ConventionCodes& codes) {
    return {Handedness{codes[0]}, DepthRange{codes[1]}, codes[2] != 0, YDirection{codes[3]},
            YDirection{codes[4]}};
}

inline ConventionCodes codes_of(const Conventions& named) {
    const auto code = [](auto value) { return static_cast<std::uint8_t>(value); };
    return {code(named.handedness), code(named.depth_range), code(named.reversed_depth),
            code(named.clip_y), code(named.window_y)};
}

inline PinholeLens pinhole_lens(const Numbers<9>& values, std::uint8_t pixel_center) {
    auto lens = as<PinholeLens>(values);
    lens.pixel_center = PixelCenter{pixel_center};
    return lens;
}

} // namespace frusta::python
