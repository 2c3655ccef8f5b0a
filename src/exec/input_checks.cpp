#include "exec/input_checks.hpp"

#include "kernels/dispatch.hpp"
#include "kernels/load/table.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

Error check_dequantization(Format format, const Dequantization& map) {
    FRUSTA_CHECK(check_enums(format));
    const bool applies = component_size(format) < sizeof(float);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(map.scale[axis]) || !std::isfinite(map.offset[axis])) {
            return Error::non_finite_value;
        }
        if (!applies && (map.scale[axis] != 1 || map.offset[axis] != 0)) {
            return Error::unsupported_format;
        }
    }
    return Error::none;
}

} // namespace

std::size_t component_size(Format format) noexcept {
    switch (format) {
    case Format::float64:
        return 8;
    case Format::float32:
        return 4;
    case Format::float16:
    case Format::int16:
    case Format::uint16:
    case Format::snorm16:
    case Format::unorm16:
        return 2;
    case Format::int8:
    case Format::uint8:
    case Format::snorm8:
    case Format::unorm8:
        break;
    }
    return 1;
}

Error check_indices(const Options& options, const Indices& indices, std::size_t vertices) noexcept {
    FRUSTA_CHECK(check_input(indices.internal_bytes()));
    return unless(indices.size() == 0 || kernels_for<LoadKernels>(options).largest_index(
                                             array_of(indices), indices.size()) < vertices,
                  Error::index_out_of_range);
}

Error check_positions(const Options& options, const Positions& positions) noexcept {
    const Buffer& buffer = positions.internal_buffer();
    FRUSTA_CHECK(buffer.fault);
    const bool planar = buffer.layout == Layout::planar;
    if (!planar) {
        FRUSTA_CHECK(check_dequantization(buffer.format, buffer.dequantization));
    }
    const std::size_t size = (planar ? 1 : 3) * component_size(buffer.format);
    for (std::size_t array = 0; array < (planar ? 3U : 1U); ++array) {
        FRUSTA_CHECK(check_extent(buffer.first[array], buffer.count, buffer.stride, size));
    }
    return buffer.is_subset ? check_indices(options, positions.internal_subset(), buffer.count)
                            : Error::none;
}

} // namespace frusta::detail
