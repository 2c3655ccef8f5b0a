#include "c_api/cloud_ref.hpp"
#include "c_api/volumes.hpp"

#include <frusta/selection.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

ScreenArea read_area(frusta_screen_area area) noexcept {
    return {area.x0, area.y0, area.x1, area.y1};
}

Result<Lasso> read_lasso(const frusta_lasso* lasso) noexcept {
    FRUSTA_CHECK(check_sized(lasso));
    static_assert(sizeof(ScreenCorner) == 2 * sizeof(double));
    const auto* corners = reinterpret_cast<const ScreenCorner*>(lasso->corners);
    return assemble<Lasso>(span_of(corners, lasso->corner_count), saturated<FillRule>(lasso->rule));
}

Result<Cursor> read_cursor(const frusta_cursor* cursor) noexcept {
    FRUSTA_CHECK(check_sized(cursor));
    return Cursor{cursor->x, cursor->y, cursor->radius, saturated<Prefer>(cursor->prefer)};
}

frusta_picked_point picked_to_c(const std::optional<PickedPoint>& point) noexcept {
    return point ? frusta_picked_point{1, point->index, point->x, point->y, point->depth}
                 : frusta_picked_point{};
}

} // namespace

frusta_error frusta_select_in_volume(const frusta_convex_volume* volume, frusta_cloud_ref cloud,
                                     uint32_t* selected, size_t room, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(select_points), object_of(volume), from_c(cloud),
                     span_of(selected, room));
}

frusta_error frusta_select_in_volume_in_pieces(const frusta_convex_volume* volume,
                                               frusta_cloud_ref cloud, uint32_t* selected,
                                               size_t room, frusta_piece_receiver receiver,
                                               size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(select_points_in_pieces), object_of(volume),
                     from_c(cloud), span_of(selected, room), from_c(receiver));
}

frusta_error frusta_count_selected_in_volume(const frusta_convex_volume* volume,
                                             frusta_cloud_ref cloud, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_selected), object_of(volume), from_c(cloud));
}

frusta_error frusta_select_on_screen(frusta_camera_ref camera, frusta_screen_area area,
                                     frusta_cloud_ref cloud, uint32_t* selected, size_t room,
                                     size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(select_points), from_c(camera), read_area(area),
                     from_c(cloud), span_of(selected, room));
}

frusta_error frusta_select_on_screen_in_pieces(frusta_camera_ref camera, frusta_screen_area area,
                                               frusta_cloud_ref cloud, uint32_t* selected,
                                               size_t room, frusta_piece_receiver receiver,
                                               size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(select_points_in_pieces), from_c(camera),
                     read_area(area), from_c(cloud), span_of(selected, room), from_c(receiver));
}

frusta_error frusta_count_selected_on_screen(frusta_camera_ref camera, frusta_screen_area area,
                                             frusta_cloud_ref cloud, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_selected), from_c(camera), read_area(area),
                     from_c(cloud));
}

frusta_error frusta_select_in_lasso(frusta_camera_ref camera, const frusta_lasso* lasso,
                                    frusta_cloud_ref cloud, uint32_t* selected, size_t room,
                                    size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(select_points), from_c(camera), read_lasso(lasso),
                     from_c(cloud), span_of(selected, room));
}

frusta_error frusta_select_in_lasso_in_pieces(frusta_camera_ref camera, const frusta_lasso* lasso,
                                              frusta_cloud_ref cloud, uint32_t* selected,
                                              size_t room, frusta_piece_receiver receiver,
                                              size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(select_points_in_pieces), from_c(camera),
                     read_lasso(lasso), from_c(cloud), span_of(selected, room), from_c(receiver));
}

frusta_error frusta_count_selected_in_lasso(frusta_camera_ref camera, const frusta_lasso* lasso,
                                            frusta_cloud_ref cloud, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_selected), from_c(camera), read_lasso(lasso),
                     from_c(cloud));
}

frusta_error frusta_pick_point(frusta_camera_ref camera, const frusta_cursor* cursor,
                               frusta_cloud_ref cloud, frusta_picked_point* out) {
    return call_into(out, picked_to_c,
                     attempt(pick_point, from_c(camera), read_cursor(cursor), from_c(cloud)));
}
