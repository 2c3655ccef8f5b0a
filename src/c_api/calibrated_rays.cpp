#include "c_api/calibrated.hpp"
#include "c_api/outputs.hpp"
#include "c_api/pixel_list.hpp"

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<MappedPixels> read_mapped_pixels(const frusta_mapped_pixels* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return MappedPixels{view(out->x), view(out->y)};
    });
}

} // namespace

frusta_error frusta_pixel_rays(const frusta_calibrated_camera* camera,
                               const frusta_pixel_list* pixels, const frusta_points* directions) {
    return call(pixel_rays, object_of(camera), from_c(pixels), from_c(directions));
}

frusta_error frusta_calibrated_unproject(const frusta_calibrated_camera* camera,
                                         const frusta_positions* pixels, const frusta_points* out) {
    return call(FRUSTA_OVERLOADED(unproject), object_of(camera), from_c(pixels), from_c(out));
}

frusta_error frusta_calibrated_unproject_to_doubles(const frusta_calibrated_camera* camera,
                                                    const frusta_positions* pixels,
                                                    const frusta_double_points* out) {
    return call(FRUSTA_OVERLOADED(unproject), object_of(camera), from_c(pixels), from_c(out));
}

frusta_error frusta_map_pixels(const frusta_calibrated_camera* from,
                               const frusta_calibrated_camera* to, const frusta_pixel_list* pixels,
                               const frusta_mapped_pixels* out) {
    return call(map_pixels, object_of(from), object_of(to), from_c(pixels),
                read_mapped_pixels(out));
}

frusta_error frusta_remap_maps(const frusta_calibrated_camera* source,
                               const frusta_calibrated_camera* target,
                               const frusta_mapped_pixels* maps) {
    return call(remap_maps, object_of(source), object_of(target), read_mapped_pixels(maps));
}
