#include "c_api/calibrated.hpp"

#include <cstring>

using namespace frusta;
using namespace frusta::c_api;

namespace {

static_assert(sizeof frusta_distortion::coefficients ==
              Distortion::max_coefficients * sizeof(double));

Result<Distortion> read_distortion(const frusta_distortion* distortion) noexcept {
    if (distortion == nullptr) {
        return Distortion::none();
    }
    FRUSTA_CHECK(check_sized(distortion));
    FRUSTA_CHECK(unless(distortion->count <= Distortion::max_coefficients,
                        Error::invalid_coefficient_count));
    return Distortion::of(saturated<DistortionModel>(distortion->model),
                          std::span(distortion->coefficients, distortion->count));
}

frusta_distortion distortion_of(const CalibratedCamera& camera) noexcept {
    const std::span<const double> values = camera.distortion().coefficients();
    frusta_distortion copy = {sizeof copy, to_c(camera.distortion().model()), values.size(), {}};
    std::memcpy(copy.coefficients, values.data(), values.size_bytes());
    return copy;
}

Result<ProjectionMatrix> read_projection(const frusta_projection_matrix* matrix,
                                         std::uint32_t front) noexcept {
    FRUSTA_CHECK(check_sized(matrix));
    ProjectionMatrix read = {{},
                             matrix->width,
                             matrix->height,
                             matrix->z_near,
                             matrix->z_far,
                             saturated<PixelCenter>(matrix->pixel_center),
                             saturated<CameraFront>(front)};
    std::memcpy(read.values, matrix->values, sizeof read.values);
    return read;
}

Result<ImageTurn> read_turn(const frusta_image_turn* turn) noexcept {
    FRUSTA_CHECK(unless(turn != nullptr, Error::null_pointer));
    return ImageTurn{turn->xx, turn->xy, turn->yx, turn->yy};
}

frusta_image_turn turn_of(const CalibratedCamera& camera) noexcept {
    const ImageTurn& turn = camera.image_turn();
    return {turn.xx, turn.xy, turn.yx, turn.yy};
}

frusta_rolling_shutter shutter_of(const CalibratedCamera& camera) noexcept {
    const RollingShutter& shutter = camera.rolling_shutter();
    return {sizeof(frusta_rolling_shutter), to_c(shutter.velocity),
            to_c(shutter.angular_velocity), shutter.readout_time,
            shutter.readout_time_across,    shutter.center_time};
}

} // namespace

Result<RollingShutter> c_api::read_shutter(const frusta_rolling_shutter* shutter) noexcept {
    FRUSTA_CHECK(check_sized(shutter));
    return RollingShutter{from_c(shutter->velocity), from_c(shutter->angular_velocity),
                          shutter->readout_time, shutter->readout_time_across,
                          shutter->center_time};
}

frusta_error frusta_pose_from_matrix(const frusta_mat4* world_to_camera, frusta_opencv_pose* out) {
    return call_into(out, pose_from_matrix, from_c(world_to_camera));
}

frusta_error frusta_pose_from_rodrigues(frusta_vec3 rvec, frusta_vec3 tvec,
                                        frusta_opencv_pose* out) {
    return call_into(out, pose_from_rodrigues, from_c(rvec), from_c(tvec));
}

frusta_error frusta_calibrated_camera_create(const frusta_pinhole_lens* lens,
                                             const frusta_distortion* distortion,
                                             const frusta_opencv_pose* pose,
                                             const frusta_options* options,
                                             const frusta_allocator* allocator,
                                             frusta_calibrated_camera** out) {
    return create_handle(out, allocator, CalibratedCamera::create, from_c(lens),
                         read_distortion(distortion), pose_or_identity(pose), from_c(options));
}

frusta_error frusta_calibrated_camera_from_projection(const frusta_projection_matrix* matrix,
                                                      const frusta_options* options,
                                                      const frusta_allocator* allocator,
                                                      frusta_calibrated_camera** out) {
    return frusta_calibrated_camera_from_projection_with_front(
        matrix, FRUSTA_CAMERA_FRONT_UNSPECIFIED, options, allocator, out);
}

frusta_error frusta_calibrated_camera_from_projection_with_front(
    const frusta_projection_matrix* matrix, uint32_t front, const frusta_options* options,
    const frusta_allocator* allocator, frusta_calibrated_camera** out) {
    return create_handle(out, allocator, CalibratedCamera::from_projection,
                         read_projection(matrix, front), from_c(options));
}

frusta_error frusta_calibrated_camera_copy(const frusta_calibrated_camera* camera,
                                           const frusta_allocator* allocator,
                                           frusta_calibrated_camera** out) {
    const auto copy = [](const CalibratedCamera& original) { return original; };
    return create_handle(out, allocator, copy, object_of(camera));
}

void frusta_calibrated_camera_destroy(frusta_calibrated_camera* camera) {
    destroy_handle(camera);
}

frusta_error frusta_calibrated_camera_with_pose(const frusta_calibrated_camera* camera,
                                                const frusta_opencv_pose* pose,
                                                frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::with_pose, object_of(camera), from_c(pose));
}

frusta_error frusta_calibrated_camera_with_options(const frusta_calibrated_camera* camera,
                                                   const frusta_options* options,
                                                   frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::with_options, object_of(camera),
                            from_c(options));
}

frusta_error frusta_calibrated_camera_with_depth_measure(const frusta_calibrated_camera* camera,
                                                         uint32_t measure,
                                                         frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::with_depth_measure, object_of(camera),
                            saturated<DepthMeasure>(measure));
}

frusta_error frusta_calibrated_camera_with_image_measure(const frusta_calibrated_camera* camera,
                                                         uint32_t measure,
                                                         frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::with_image_measure, object_of(camera),
                            saturated<DepthMeasure>(measure));
}

frusta_error frusta_calibrated_camera_resized(const frusta_calibrated_camera* camera, double width,
                                              double height, frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::resized, object_of(camera), width, height);
}

frusta_error frusta_calibrated_camera_cropped(const frusta_calibrated_camera* camera, double left,
                                              double top, double width, double height,
                                              frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::cropped, object_of(camera), left, top, width,
                            height);
}

frusta_error frusta_calibrated_camera_warped(const frusta_calibrated_camera* camera,
                                             const double* matrix, size_t count, double width,
                                             double height, frusta_calibrated_camera* out) {
    return overwrite_handle(out, FRUSTA_OVERLOADED_MEMBER(warped), object_of(camera),
                            span_of(matrix, count), width, height);
}

frusta_error frusta_calibrated_camera_with_image_turn(const frusta_calibrated_camera* camera,
                                                      const frusta_image_turn* turn,
                                                      frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::with_image_turn, object_of(camera),
                            read_turn(turn));
}

frusta_error frusta_calibrated_camera_with_rolling_shutter(const frusta_calibrated_camera* camera,
                                                           const frusta_rolling_shutter* shutter,
                                                           frusta_calibrated_camera* out) {
    return overwrite_handle(out, &CalibratedCamera::with_rolling_shutter, object_of(camera),
                            read_shutter(shutter));
}

frusta_error frusta_calibrated_camera_projector(const frusta_calibrated_camera* camera,
                                                const frusta_conventions* conventions,
                                                double z_near, double z_far,
                                                const frusta_allocator* allocator,
                                                frusta_projector** out) {
    return create_handle(out, allocator, &CalibratedCamera::projector, object_of(camera),
                         from_c(conventions), z_near, z_far);
}

frusta_error frusta_calibrated_camera_image_turn(const frusta_calibrated_camera* camera,
                                                 frusta_image_turn* out) {
    return call_into(out, turn_of, object_of(camera));
}

frusta_error frusta_calibrated_camera_rolling_shutter(const frusta_calibrated_camera* camera,
                                                      frusta_rolling_shutter* out) {
    return call_into(out, shutter_of, object_of(camera));
}

frusta_error frusta_calibrated_camera_pose_at(const frusta_calibrated_camera* camera, double x,
                                              double y, frusta_opencv_pose* out) {
    return call_into(out, &CalibratedCamera::pose_at, object_of(camera), x, y);
}

frusta_error frusta_calibrated_camera_distortion(const frusta_calibrated_camera* camera,
                                                 frusta_distortion* out) {
    return call_into(out, distortion_of, object_of(camera));
}

frusta_error frusta_calibrated_camera_lens(const frusta_calibrated_camera* camera,
                                           frusta_pinhole_lens* out) {
    return call_into(out, &CalibratedCamera::lens, object_of(camera));
}

frusta_error frusta_calibrated_camera_pose(const frusta_calibrated_camera* camera,
                                           frusta_opencv_pose* out) {
    return call_into(out, &CalibratedCamera::pose, object_of(camera));
}

frusta_error frusta_calibrated_camera_depth_measure(const frusta_calibrated_camera* camera,
                                                    uint32_t* out) {
    return call_into(out, &CalibratedCamera::depth_measure, object_of(camera));
}

frusta_error frusta_calibrated_camera_image_measure(const frusta_calibrated_camera* camera,
                                                    uint32_t* out) {
    return call_into(out, &CalibratedCamera::image_measure, object_of(camera));
}

frusta_error frusta_calibrated_camera_options(const frusta_calibrated_camera* camera,
                                              frusta_options* out) {
    return call_into(out, &CalibratedCamera::options, object_of(camera));
}

frusta_error frusta_calibrated_camera_position(const frusta_calibrated_camera* camera,
                                               frusta_vec3* out) {
    return call_into(out, &CalibratedCamera::position, object_of(camera));
}

frusta_error frusta_calibrated_project(const frusta_calibrated_camera* camera,
                                       const frusta_positions* positions,
                                       const frusta_screen_points* out, frusta_summary* summary) {
    return call_into_summary(summary, &CalibratedCamera::project, object_of(camera),
                             from_c(positions), from_c(out));
}

frusta_error frusta_calibrated_project_visible(const frusta_calibrated_camera* camera,
                                               const frusta_positions* positions, double margin,
                                               const frusta_visible_points* out, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible), object_of(camera),
                     from_c(positions), from_c(out), VisibleOptions{margin});
}

frusta_error frusta_calibrated_project_visible_in_pieces(
    const frusta_calibrated_camera* camera, const frusta_positions* positions, double margin,
    const frusta_visible_points* out, frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible_in_pieces), object_of(camera),
                     from_c(positions), from_c(out), from_c(receiver), VisibleOptions{margin});
}

frusta_error frusta_calibrated_count_visible(const frusta_calibrated_camera* camera,
                                             const frusta_positions* positions, double margin,
                                             size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_visible), object_of(camera), from_c(positions),
                     VisibleOptions{margin});
}
