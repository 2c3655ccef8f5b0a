// One vertex on its way to a canvas, and one pixel of a span, for scalar code.
#pragma once

#include "kernels/points/pixel_words.hpp"
#include "kernels/raster/table.hpp"

#include <array>

namespace frusta::detail::reference {

/// A position times each row of a view.
using ViewPoint = std::array<double, CanvasView::row_count>;

inline ViewPoint in_view(const CanvasView& view, const std::array<double, 3>& p) {
    ViewPoint point;
    for (std::size_t i = 0; i < point.size(); ++i) {
        const double* const row = view.rows[i];
        point[i] = p[0] * row[0] + p[1] * row[1] + p[2] * row[2] + row[3];
    }
    return point;
}

inline CanvasVertex on_canvas(const ViewPoint& point) {
    constexpr float largest = RasterLimits::largest_value;
    const double inv_w = 1 / point[CanvasView::w];
    const auto divided = [&](std::size_t row) { return static_cast<float>(point[row] * inv_w); };
    return {divided(CanvasView::x), divided(CanvasView::y),
            std::clamp(divided(CanvasView::value), -largest, largest), 0};
}

inline std::uint64_t word_in_span(const RasterTarget& target, const PixelSpans& spans,
                                  std::size_t span, std::uint32_t i) {
    const float value = spans.value[span] + static_cast<float>(i) * spans.slope[span];
    const float nearness =
        target.inverts ? 1 / std::max(value, RasterLimits::least_divisor) : value;
    return pixel_word(key_of_nearness(nearness, target.key_flip), spans.number[span]);
}

} // namespace frusta::detail::reference
