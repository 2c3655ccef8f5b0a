// How the three components of a position are stored.
#pragma once

#include <frusta/detail/last_value.hpp>

#include <cstdint>

namespace frusta {

/// The 8- and 16-bit integers are all that glTF's KHR_mesh_quantization allows for positions.
enum class Format : std::uint8_t {
    float32 = 0,
    float64 = 1,
    float16 = 2,
    int8 = 3,
    uint8 = 4,
    int16 = 5,
    uint16 = 6,
    snorm8 = 7,    ///< max(c / 127, -1)
    unorm8 = 8,    ///< c / 255
    snorm16 = 9,   ///< max(c / 32767, -1)
    unorm16 = 10,  ///< c / 65535
    survey32 = 11, ///< 32-bit integers that decode to doubles: see `Positions::survey`.
};
template <>
inline constexpr auto detail::last_value<Format> = Format::survey32;

/// `position = decoded * scale + offset` for each axis, rounded to float after each step. A large
/// offset is better put in the model matrix, which is double.
struct Dequantization {
    float scale[3] = {1, 1, 1};
    float offset[3] = {0, 0, 0};
};

/// `position = integer * scale + offset` for each axis, in double, as in a LAS file's header.
struct SurveyScale {
    double scale[3] = {1, 1, 1};
    double offset[3] = {0, 0, 0};
};

} // namespace frusta
