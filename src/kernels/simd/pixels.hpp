// Window coordinates to integers.
#pragma once

#include "kernels/simd/batch.hpp"

namespace frusta::kernels::simd {

/// NaN gives `low`. Not by max, whose answer to NaN differs between ISAs and xsimd versions.
template <class V>
FRUSTA_INLINE Floats<V> clamped(Floats<V> value, Floats<V> low, Floats<V> high) {
    return xsimd::min(xsimd::select(low < value, value, low), high);
}

template <class V>
FRUSTA_KERNEL void to_pixels(const Grid& grid, const float* x, const float* y, std::size_t count,
                             const PixelArrays& arrays) {
    using F = Floats<V>;
    PixelArrays out = arrays;
    F last_column(grid.last_column);
    F last_row(grid.last_row);
    Ints<V> pitch(static_cast<std::int32_t>(grid.row_pitch));
    for_each_batch<V>(count, [&](auto batch) {
        Ints<V> column = xsimd::to_int(clamped<V>(batch.load(x), F(0.0f), last_column));
        Ints<V> row = xsimd::to_int(clamped<V>(batch.load(y), F(0.0f), last_row));
        store_ints<V>(batch, out.column, column);
        store_ints<V>(batch, out.row, row);
        store_ints<V>(batch, out.offset, V::multiply_add_ints(row, pitch, column));
    });
}

template <class V>
FRUSTA_KERNEL std::size_t snap(const Snapping& snapping, const float* x, const float* y,
                               std::size_t count, const SnappedArrays& arrays) {
    using F = Floats<V>;
    SnappedArrays out = arrays;
    F steps_per_pixel(snapping.steps_per_pixel);
    F limit(snapping.limit);
    std::size_t in_range = 0;
    for_each_batch<V>(count, [&](auto batch) {
        F steps_x = batch.load(x) * steps_per_pixel;
        F steps_y = batch.load(y) * steps_per_pixel;
        Mask<V> fits = (xsimd::abs(steps_x) <= limit) & (xsimd::abs(steps_y) <= limit);
        store_ints<V>(batch, out.x, V::round_to_ints(clamped<V>(steps_x, -limit, limit)));
        store_ints<V>(batch, out.y, V::round_to_ints(clamped<V>(steps_y, -limit, limit)));
        batch.store_bytes(out.out_of_range, select_ints<V>(fits, Ints<V>(0), Ints<V>(1)));
        in_range += V::count_bits(batch.live(V::bits(fits)));
    });
    return count - in_range;
}

} // namespace frusta::kernels::simd
