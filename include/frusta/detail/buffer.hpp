// What a Positions knows of the caller's memory. Not part of the API.
//
// Plain data only: the kernels of every instruction set include this.
#pragma once

#include <frusta/error.hpp>
#include <frusta/format.hpp>

#include <cstddef>
#include <cstdint>

namespace frusta::detail {

enum class Layout : std::uint8_t {
    planar,      ///< One array for each component.
    interleaved, ///< Three components side by side in each vertex.
};

/// `survey` for `Format::survey32`, and `quantized` for every other format.
union Decoding {
    Dequantization quantized = {};
    SurveyScale survey;
};

/// Below these, no size in bytes can overflow.
inline constexpr std::size_t plain_stride_limit = 2048;
inline constexpr std::size_t plain_count_limit = SIZE_MAX / (4 * plain_stride_limit);

struct Buffer {
    const void* first[3] = {}; ///< Only the first is set, unless the layout is planar.
    std::size_t count = 0;     ///< Of the vertices in memory, whatever a subset takes of them.
    std::size_t stride = sizeof(float);
    Format format = Format::float32;
    Layout layout = Layout::planar;
    bool is_subset = false;
    Error fault = Error::none; ///< What went wrong in making the view, for a call to report.
    bool is_sound = false;     ///< A run of floats or doubles, known to pass every check.
    Decoding decoding = {};
};

} // namespace frusta::detail
