#include "c_api/cloud_ref.hpp"
#include "c_api/draws.hpp"
#include "c_api/screen_rects.hpp"
#include "c_api/volumes.hpp"

#include <frusta/lines.hpp>

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_calibrated_baked_project_visible(const frusta_calibrated_camera* camera,
                                                     const frusta_baked_store* cloud, double margin,
                                                     const frusta_visible_points* out,
                                                     size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible), object_of(camera), object_of(cloud),
                     from_c(out), VisibleOptions{margin});
}

frusta_error frusta_calibrated_baked_project_visible_in_pieces(
    const frusta_calibrated_camera* camera, const frusta_baked_store* cloud, double margin,
    const frusta_visible_points* out, frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible_in_pieces), object_of(camera),
                     object_of(cloud), from_c(out), from_c(receiver), VisibleOptions{margin});
}

frusta_error frusta_calibrated_baked_count_visible(const frusta_calibrated_camera* camera,
                                                   const frusta_baked_store* cloud, double margin,
                                                   size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_visible), object_of(camera), object_of(cloud),
                     VisibleOptions{margin});
}

frusta_error frusta_convex_volume_of_calibrated(const frusta_calibrated_camera* camera,
                                                const frusta_allocator* allocator,
                                                frusta_convex_volume** out) {
    return create_handle(out, allocator, FRUSTA_OVERLOADED(ConvexVolume::of), object_of(camera));
}

frusta_error frusta_calibrated_project_boxes(const frusta_calibrated_camera* camera,
                                             const frusta_boxes* boxes,
                                             const frusta_screen_rects* out) {
    return call(FRUSTA_OVERLOADED(project_boxes), object_of(camera), from_c(boxes),
                read_rects(out));
}

frusta_error frusta_calibrated_project_objects(const frusta_calibrated_camera* camera,
                                               const frusta_objects* objects,
                                               const frusta_screen_rects* out) {
    return call(FRUSTA_OVERLOADED(project_objects), object_of(camera), from_c(objects),
                read_rects(out));
}

frusta_error frusta_calibrated_clip_lines(const frusta_calibrated_camera* camera,
                                          const frusta_mesh* mesh, double guard_band,
                                          double tolerance, frusta_screen_line* out, size_t room,
                                          size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(clip_lines), object_of(camera), read_mesh(mesh),
                     std::span<float>(), span_of(reinterpret_cast<ScreenLine*>(out), room),
                     LineOptions{guard_band, false, tolerance});
}

frusta_error frusta_calibrated_clip_lines_in_pieces(const frusta_calibrated_camera* camera,
                                                    const frusta_mesh* mesh, double guard_band,
                                                    double tolerance, frusta_screen_line* out,
                                                    size_t room, frusta_piece_receiver receiver,
                                                    size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(clip_lines_in_pieces), object_of(camera),
                     read_mesh(mesh), std::span<float>(),
                     span_of(reinterpret_cast<ScreenLine*>(out), room), from_c(receiver),
                     LineOptions{guard_band, false, tolerance});
}

frusta_error frusta_calibrated_count_clipped_lines(const frusta_calibrated_camera* camera,
                                                   const frusta_mesh* mesh, double guard_band,
                                                   double tolerance, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_clipped_lines), object_of(camera),
                     read_mesh(mesh), std::span<float>(),
                     LineOptions{guard_band, false, tolerance});
}
