#include "exec/input_checks.hpp"

#include "kernels/dispatch.hpp"
#include "kernels/extent/table.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::detail {
namespace {

template <class Map>
Error check_finite(const Map& map) {
    const auto finite = [](auto value) { return std::isfinite(value); };
    return unless(std::ranges::all_of(map.scale, finite) && std::ranges::all_of(map.offset, finite),
                  Error::non_finite_value);
}

Error check_decoding(Format format, const Decoding& decoding) {
    FRUSTA_CHECK(check_enums(format));
    if (format == Format::survey32) {
        return check_finite(decoding.survey);
    }
    FRUSTA_CHECK(check_finite(decoding.quantized));
    return unless(component_size(format) < sizeof(float) || is_identity(decoding.quantized),
                  Error::unsupported_format);
}

} // namespace

std::size_t component_size(Format format) noexcept {
    switch (format) {
    case Format::float64:
        return 8;
    case Format::float32:
    case Format::survey32:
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
    return unless(indices.size() == 0 || kernels_for<ExtentKernels>(options).largest_index(
                                             array_of(indices), indices.size()) < vertices,
                  Error::index_out_of_range);
}

Error check_positions(const Options& options, const Positions& positions) noexcept {
    const Buffer& buffer = positions.internal_buffer();
    FRUSTA_CHECK(buffer.fault);
    const bool planar = buffer.layout == Layout::planar;
    if (!planar) {
        FRUSTA_CHECK(check_decoding(buffer.format, buffer.decoding));
    }
    const std::size_t size = (planar ? 1 : 3) * component_size(buffer.format);
    for (std::size_t array = 0; array < (planar ? 3U : 1U); ++array) {
        FRUSTA_CHECK(check_extent(buffer.first[array], buffer.count, buffer.stride, size));
    }
    return buffer.is_subset ? check_indices(options, positions.internal_subset(), buffer.count)
                            : Error::none;
}

} // namespace frusta::detail
