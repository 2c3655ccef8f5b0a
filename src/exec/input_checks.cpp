#include "exec/input_checks.hpp"

#include "kernels/dispatch.hpp"
#include "kernels/extent/table.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

template <class Map>
Error check_finite(const Map& map) {
    bool finite = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        finite &= std::isfinite(map.scale[axis]) && std::isfinite(map.offset[axis]);
    }
    return unless(finite, Error::non_finite_value);
}

Error check_decoding(const Buffer& in) {
    FRUSTA_CHECK(check_enums(in.format));
    if (in.format == Format::survey32) {
        return check_finite(in.decoding.survey);
    }
    FRUSTA_CHECK(check_finite(in.decoding.quantized));
    return unless(component_size(in.format) < sizeof(float) || is_identity(in.decoding.quantized),
                  Error::unsupported_format);
}

} // namespace

Error check_indices(const Options& options, const Indices& indices, std::size_t vertices) noexcept {
    FRUSTA_CHECK(check_input(indices.internal_bytes()));
    return unless(indices.size() == 0 || kernels_for<ExtentKernels>(options).largest_index(
                                             array_of(indices), indices.size()) < vertices,
                  Error::index_out_of_range);
}

Error check_any_positions(const Options& options, const Positions& positions) noexcept {
    const Buffer& buffer = positions.internal_buffer();
    FRUSTA_CHECK(buffer.fault);
    if (buffer.layout == Layout::planar) {
        for (const void* array : buffer.first) {
            FRUSTA_CHECK(check_extent(array, buffer.count, buffer.stride, buffer.stride));
        }
    } else {
        FRUSTA_CHECK(check_decoding(buffer));
        FRUSTA_CHECK(check_extent(buffer.first[0], buffer.count, buffer.stride,
                                  3 * component_size(buffer.format)));
    }
    return buffer.is_subset ? check_indices(options, positions.internal_subset(), buffer.count)
                            : Error::none;
}

} // namespace frusta::detail
