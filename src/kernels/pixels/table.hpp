// Kernels that turn window coordinates into integers.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

struct PixelLimits {
    float last_column;
    float last_row;
    std::uint32_t row_pitch;
};

struct PixelArrays {
    std::uint32_t* column;
    std::uint32_t* row;
    std::uint32_t* offset;
};

struct Snapping {
    float steps_per_pixel;
    float limit;
};

struct SnappedArrays {
    std::int32_t* x;
    std::int32_t* y;
    std::uint8_t* out_of_range;
};

struct PixelKernels {
    void (*to_pixels)(const PixelLimits& grid, const float* x, const float* y, std::size_t count,
                      const PixelArrays& out);
    /// Returns how many were out of range.
    std::size_t (*snap)(const Snapping& snapping, const float* x, const float* y, std::size_t count,
                        const SnappedArrays& out);
};

} // namespace frusta::detail
