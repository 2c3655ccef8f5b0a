#include "c_api/call.hpp"
#include "c_api/outputs.hpp"
#include "c_api/pixel_list.hpp"

#include <frusta/pixels.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<Pixels> read_pixels(const frusta_pixels* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return Pixels{view(out->column), view(out->row), view(out->offset)};
    });
}

Result<SnappedPoints> read_snapped_points(const frusta_snapped_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return SnappedPoints{view(out->x), view(out->y), view(out->out_of_range)};
    });
}

} // namespace

frusta_error frusta_to_pixels(const frusta_pixel_list* points, size_t width, size_t height,
                              size_t row_stride_pixels, const frusta_pixels* out,
                              const frusta_options* options) {
    const auto run = [](const PixelList& in, const auto&... rest) {
        return to_pixels(in.x, in.y, rest...);
    };
    return call(run, from_c(points), PixelGrid{width, height, row_stride_pixels}, read_pixels(out),
                from_c(options));
}

frusta_error frusta_snap(const frusta_pixel_list* points, int32_t sub_pixel_bits,
                         int32_t range_bits, const frusta_snapped_points* out,
                         const frusta_options* options, size_t* out_of_range_count) {
    const auto run = [](const PixelList& in, const auto&... rest) {
        return snap(in.x, in.y, rest...);
    };
    return call_into(out_of_range_count, run, from_c(points),
                     FixedPoint{sub_pixel_bits, range_bits}, read_snapped_points(out),
                     from_c(options));
}
