// Window coordinates to integers.
#include "kernels/common/simd.hpp"
#include "kernels/pixels/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// NaN gives `low`. Not by max, whose answer to NaN differs between ISAs and xsimd versions.
FRUSTA_INLINE Floats clamped(Floats value, Floats low, Floats high) {
    return xsimd::min(xsimd::select(low < value, value, low), high);
}

FRUSTA_KERNEL void to_pixels(const PixelLimits& grid, const float* x, const float* y,
                             std::size_t count, const PixelArrays& arrays) {
    PixelArrays out = arrays;
    Floats last_column(grid.last_column);
    Floats last_row(grid.last_row);
    Ints pitch(static_cast<std::int32_t>(grid.row_pitch));
    for_each_batch(count, [&](auto batch) {
        Ints column = xsimd::to_int(clamped(batch.load(x), Floats(0.0f), last_column));
        Ints row = xsimd::to_int(clamped(batch.load(y), Floats(0.0f), last_row));
        store_ints(batch, out.column, column);
        store_ints(batch, out.row, row);
        store_ints(batch, out.offset, Isa::multiply_add_ints(row, pitch, column));
    });
}

FRUSTA_KERNEL std::size_t snap(const Snapping& snapping, const float* x, const float* y,
                               std::size_t count, const SnappedArrays& arrays) {
    SnappedArrays out = arrays;
    Floats steps_per_pixel(snapping.steps_per_pixel);
    Floats limit(snapping.limit);
    std::size_t in_range = 0;
    for_each_batch(count, [&](auto batch) {
        Floats steps_x = batch.load(x) * steps_per_pixel;
        Floats steps_y = batch.load(y) * steps_per_pixel;
        Mask fits = (xsimd::abs(steps_x) <= limit) & (xsimd::abs(steps_y) <= limit);
        store_ints(batch, out.x, Isa::round_to_ints(clamped(steps_x, -limit, limit)));
        store_ints(batch, out.y, Isa::round_to_ints(clamped(steps_y, -limit, limit)));
        batch.store_bytes(out.out_of_range, select_ints(fits, Ints(0), Ints(1)));
        in_range += Isa::count_bits(batch.live(Isa::bits(fits)));
    });
    return count - in_range;
}

template <class Math>
constexpr PixelKernels table = {
    .to_pixels = to_pixels,
    .snap = snap,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(PixelKernels)
