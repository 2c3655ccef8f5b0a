#include "c_api/calibrated.hpp"

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<SphericalImage> read_spherical_image(const frusta_spherical_image* image) noexcept {
    FRUSTA_CHECK(check_sized(image));
    SphericalImage read = {.width = image->width,
                           .height = image->height,
                           .z_near = image->z_near,
                           .z_far = image->z_far,
                           .pixel_center = saturated<PixelCenter>(image->pixel_center)};
    if (image->min_elevation != 0 || image->max_elevation != 0) {
        read.min_elevation = image->min_elevation;
        read.max_elevation = image->max_elevation;
    }
    if (image->min_azimuth != 0 || image->max_azimuth != 0) {
        read.min_azimuth = image->min_azimuth;
        read.max_azimuth = image->max_azimuth;
    }
    return read;
}

} // namespace

frusta_error frusta_colmap_parameter_count(const char* model, size_t* out) {
    return call_into(out, colmap_parameter_count, model);
}

frusta_error frusta_calibrated_camera_from_colmap(const char* model, double width, double height,
                                                  const double* parameters, size_t count,
                                                  const frusta_opencv_pose* pose,
                                                  const frusta_options* options,
                                                  const frusta_allocator* allocator,
                                                  frusta_calibrated_camera** out) {
    return create_handle(out, allocator, FRUSTA_OVERLOADED(CalibratedCamera::from_colmap), model,
                         width, height, span_of(parameters, count), pose_or_identity(pose),
                         from_c(options));
}

frusta_error frusta_calibrated_camera_panorama(const frusta_spherical_image* image,
                                               const frusta_opencv_pose* pose,
                                               const frusta_options* options,
                                               const frusta_allocator* allocator,
                                               frusta_calibrated_camera** out) {
    return create_handle(out, allocator, CalibratedCamera::panorama, read_spherical_image(image),
                         pose_or_identity(pose), from_c(options));
}

frusta_error frusta_calibrated_camera_range_image(const frusta_spherical_image* image,
                                                  const frusta_opencv_pose* pose,
                                                  const frusta_options* options,
                                                  const frusta_allocator* allocator,
                                                  frusta_calibrated_camera** out) {
    return create_handle(out, allocator, CalibratedCamera::range_image, read_spherical_image(image),
                         pose_or_identity(pose), from_c(options));
}
