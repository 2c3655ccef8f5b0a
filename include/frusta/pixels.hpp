// Window coordinates to integers, with no value that could overflow or leave a buffer.
#pragma once

#include <frusta/options.hpp>
#include <frusta/result.hpp>
#include <frusta/strided.hpp>

namespace frusta {

/// A buffer of pixels whose first lies at the window's origin. Each side is from 1 to 2^24, and
/// the last pixel's offset is below 2^32.
struct PixelGrid {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t row_stride_pixels = 0; ///< From one row to the next; 0 means `width`.
};

/// Borrowed outputs. A default-constructed member is skipped.
struct Pixels {
    Strided<std::uint32_t> column = {};
    Strided<std::uint32_t> row = {};
    Strided<std::uint32_t> offset = {}; ///< `row * row_stride_pixels + column`

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(column, row, offset);
    }
    /// The same range of every member.
    Pixels slice(std::size_t first, std::size_t count) const noexcept {
        return {column.slice(first, count), row.slice(first, count), offset.slice(first, count)};
    }
};

/// The pixel that holds each point, or the nearest one: always inside the grid. NaN gives 0.
FRUSTA_API Result<void> to_pixels(const Strided<const float>& x, const Strided<const float>& y,
                                  const PixelGrid& grid, const Pixels& out,
                                  const Options& options = {}) noexcept;

/// The integers that `snap` rounds to.
struct FixedPoint {
    int sub_pixel_bits = 8; ///< From 0 to 24.
    /// Results lie within +-2^range_bits. From 1 to 30; lower it to keep edge functions in range.
    int range_bits = 30;
};

/// Borrowed outputs. A default-constructed member is skipped.
struct SnappedPoints {
    Strided<std::int32_t> x = {};
    Strided<std::int32_t> y = {};
    Strided<std::uint8_t> out_of_range = {}; ///< 1 where x or y was clamped or NaN, otherwise 0.

    /// That of the first member that is wanted.
    constexpr std::size_t size() const noexcept {
        return detail::size_of_first(x, y, out_of_range);
    }
    /// The same range of every member.
    SnappedPoints slice(std::size_t first, std::size_t count) const noexcept {
        return {x.slice(first, count), y.slice(first, count), out_of_range.slice(first, count)};
    }
};

/// Rounds to the nearest sub-pixel step, ties to even, and returns how many points were out of
/// range. Those are clamped to the range; NaN goes to its low end.
FRUSTA_API Result<std::size_t> snap(const Strided<const float>& x, const Strided<const float>& y,
                                    const FixedPoint& format, const SnappedPoints& out,
                                    const Options& options = {}) noexcept;

} // namespace frusta
