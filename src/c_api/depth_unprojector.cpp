#include "c_api/cloud_ref.hpp"
#include "c_api/outputs.hpp"

#include <frusta/register_depth.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_depth_unprojector : Handle<DepthUnprojector> {};

namespace {

Result<SensorDepth> read_sensor_depth(const frusta_sensor_depth* image) noexcept {
    FRUSTA_CHECK(check_sized(image));
    return SensorDepth{image->first, saturated<Format>(image->format), image->width, image->height,
                       image->scale, image->row_stride_bytes};
}

Result<DepthPoints> read_depth_points(const frusta_depth_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return DepthPoints{{view(out->x), view(out->y), view(out->z)}, view(out->index)};
    });
}

Result<DoubleDepthPoints> read_depth_points(const frusta_double_depth_points* out) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return DoubleDepthPoints{{view(out->x), view(out->y), view(out->z)}, view(out->index)};
    });
}

Result<RegisterOptions> read_register_options(const frusta_register_options* options) noexcept {
    constexpr RegisterOptions defaults;
    if (options == nullptr) {
        return defaults;
    }
    FRUSTA_CHECK(check_sized(options));
    return RegisterOptions{options->roughness != 0 ? options->roughness : defaults.roughness,
                           options->first_index};
}

} // namespace

frusta_error frusta_depth_unprojector_create(const frusta_calibrated_camera* camera,
                                             const frusta_allocator* allocator,
                                             frusta_depth_unprojector** out) {
    return create_handle(out, allocator, DepthUnprojector::create, object_of(camera),
                         from_c(allocator));
}

void frusta_depth_unprojector_destroy(frusta_depth_unprojector* unprojector) {
    destroy_handle(unprojector);
}

frusta_error frusta_depth_unprojector_set_pose(frusta_depth_unprojector* unprojector,
                                               const frusta_opencv_pose* pose) {
    return call(&DepthUnprojector::set_pose, object_of(unprojector), from_c(pose));
}

frusta_error frusta_depth_unprojector_set_rolling_shutter(frusta_depth_unprojector* unprojector,
                                                          const frusta_rolling_shutter* shutter) {
    return call(&DepthUnprojector::set_rolling_shutter, object_of(unprojector),
                read_shutter(shutter));
}

frusta_error frusta_depth_unprojector_camera(const frusta_depth_unprojector* unprojector,
                                             frusta_calibrated_camera* out) {
    return overwrite_handle(out, &DepthUnprojector::camera, object_of(unprojector));
}

frusta_error frusta_depth_unproject(const frusta_depth_unprojector* unprojector,
                                    const frusta_sensor_depth* image, const frusta_points* out) {
    return call(FRUSTA_OVERLOADED_MEMBER(unproject), object_of(unprojector),
                read_sensor_depth(image), from_c(out));
}

frusta_error frusta_depth_unproject_to_doubles(const frusta_depth_unprojector* unprojector,
                                               const frusta_sensor_depth* image,
                                               const frusta_double_points* out) {
    return call(FRUSTA_OVERLOADED_MEMBER(unproject), object_of(unprojector),
                read_sensor_depth(image), from_c(out));
}

frusta_error frusta_depth_unproject_valid(const frusta_depth_unprojector* unprojector,
                                          const frusta_sensor_depth* image,
                                          const frusta_depth_points* out, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(unproject_valid), object_of(unprojector),
                     read_sensor_depth(image), read_depth_points(out));
}

frusta_error frusta_depth_unproject_valid_to_doubles(const frusta_depth_unprojector* unprojector,
                                                     const frusta_sensor_depth* image,
                                                     const frusta_double_depth_points* out,
                                                     size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(unproject_valid), object_of(unprojector),
                     read_sensor_depth(image), read_depth_points(out));
}

frusta_error frusta_depth_unproject_valid_in_pieces(const frusta_depth_unprojector* unprojector,
                                                    const frusta_sensor_depth* image,
                                                    const frusta_depth_points* out,
                                                    frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(unproject_valid_in_pieces),
                     object_of(unprojector), read_sensor_depth(image), read_depth_points(out),
                     from_c(receiver));
}

frusta_error frusta_depth_unproject_valid_to_doubles_in_pieces(
    const frusta_depth_unprojector* unprojector, const frusta_sensor_depth* image,
    const frusta_double_depth_points* out, frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED_MEMBER(unproject_valid_in_pieces),
                     object_of(unprojector), read_sensor_depth(image), read_depth_points(out),
                     from_c(receiver));
}

frusta_error frusta_depth_count_valid(const frusta_depth_unprojector* unprojector,
                                      const frusta_sensor_depth* image, size_t* count) {
    return call_into(count, &DepthUnprojector::count_valid, object_of(unprojector),
                     read_sensor_depth(image));
}

frusta_error frusta_register_depth(const frusta_depth_unprojector* sensor,
                                   const frusta_sensor_depth* depth,
                                   const frusta_calibrated_camera* camera,
                                   frusta_point_image* image,
                                   const frusta_register_options* options) {
    return call(register_depth, object_of(sensor), read_sensor_depth(depth), object_of(camera),
                object_of(image), read_register_options(options));
}
