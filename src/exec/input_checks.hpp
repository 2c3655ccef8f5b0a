// Everything that can be wrong with a caller's inputs. The options are resolved ones.
#pragma once

#include "base/checks.hpp"
#include "kernels/common/arrays.hpp"

#include <frusta/bounds.hpp>
#include <frusta/model_matrices.hpp>
#include <frusta/options.hpp>

namespace frusta::detail {

/// In bytes, and 1 for a format that is yet to be refused.
constexpr std::size_t component_size(Format format) {
    constexpr auto sizes = [] {
        std::uint64_t nibbles = 0;
        const auto set = [&](std::uint64_t size, auto... formats) {
            ((nibbles |= size << 4 * static_cast<int>(formats)), ...);
        };
        set(8, Format::float64);
        set(4, Format::float32, Format::survey32);
        set(2, Format::float16, Format::int16, Format::uint16, Format::snorm16, Format::unorm16);
        set(1, Format::int8, Format::uint8, Format::snorm8, Format::unorm8);
        return nibbles;
    }();
    return format <= last_value<Format>
               ? static_cast<std::size_t>(sizes >> 4 * static_cast<int>(format) & 15)
               : 1;
}

/// Whether positions decode to doubles.
constexpr bool is_doubles(Format format) {
    return format == Format::float64 || format == Format::survey32;
}

inline bool is_identity(const Dequantization& map) {
    return map.scale[0] == 1 && map.scale[1] == 1 && map.scale[2] == 1 && map.offset[0] == 0 &&
           map.offset[1] == 0 && map.offset[2] == 0;
}

Error check_any_positions(const Options& options, const Positions& positions) noexcept;

/// A subset's indices are checked too.
inline Error check_positions(const Options& options, const Positions& positions) {
    return positions.internal_buffer().is_sound ? Error::none
                                                : check_any_positions(options, positions);
}

Error check_indices(const Options& options, const Indices& indices, std::size_t vertices) noexcept;

inline Error check_bounds(const Options& options, const Boxes& boxes) {
    return first_error(check_positions(options, boxes.min), check_positions(options, boxes.max),
                       unless(boxes.min.size() == boxes.max.size(), Error::count_mismatch));
}

inline Error check_bounds(const Options& options, const Spheres& spheres) {
    return first_error(
        check_positions(options, spheres.centers), check_input(spheres.radii),
        unless(spheres.centers.size() == spheres.radii.size(), Error::count_mismatch));
}

/// Of `whole` elements.
inline Error check_subset(const Options& options, const Subset& subset, std::size_t whole) {
    FRUSTA_CHECK(unless(!subset.is_nested, Error::unsupported_format));
    return subset.is_set ? check_indices(options, subset.indices, whole) : Error::none;
}

/// Where the matrices lie, not what they hold.
inline Error check_matrices(const Options& options, const ModelMatrices& models) {
    const MatrixBuffer& buffer = models.internal_buffer();
    FRUSTA_CHECK(check_input(buffer.first_floats, 4 * buffer.rows * sizeof(float)));
    return check_subset(options, models.internal_subset(), buffer.first_floats.size());
}

// Checked views, as kernels take them.

inline IndexArray array_of(const Indices& indices) {
    return {indices.internal_bytes().data(), indices.internal_bytes().stride_bytes()};
}

inline IndexArray array_of(const Subset& subset) {
    return subset.is_set ? array_of(subset.indices) : IndexArray{};
}

/// The whole buffer: see `MatrixList` for a subset.
inline Matrices array_of(const ModelMatrices& models) {
    const auto& [floats, rows, row_major] = models.internal_buffer();
    return {reinterpret_cast<const std::byte*>(floats.data()), floats.stride_bytes(), rows,
            row_major};
}

} // namespace frusta::detail
