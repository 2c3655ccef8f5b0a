#include "c_api/handle.hpp"

#include <frusta/single_point.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<SinglePoint> point_of_floats(const float* xyz) noexcept {
    FRUSTA_CHECK(non_null(xyz));
    return SinglePoint(xyz[0], xyz[1], xyz[2]);
}

frusta_screen_point project_one(const Projector& projector, const SinglePoint& point) noexcept {
    const auto [x, y, depth, inv_w, flags] = project_point(projector, point);
    return {x, y, depth, inv_w, flags};
}

Result<frusta_screen_marker> marker_for(const Projector& projector, const SinglePoint& point,
                                        double inset) noexcept {
    const Result<ScreenMarker> marker = place_marker(projector, point, {inset});
    FRUSTA_CHECK(marker);
    return frusta_screen_marker{marker->x, marker->y, marker->direction_x, marker->direction_y,
                                marker->at_edge ? 1U : 0U};
}

} // namespace

frusta_error frusta_project_point(const frusta_projector* projector, frusta_vec3 point,
                                  frusta_screen_point* out) {
    return call_into(out, project_one, object_of(projector), from_c(point));
}

frusta_error frusta_project_point_floats(const frusta_projector* projector, const float xyz[3],
                                         frusta_screen_point* out) {
    return call_into(out, project_one, object_of(projector), point_of_floats(xyz));
}

frusta_error frusta_place_marker(const frusta_projector* projector, frusta_vec3 point, double inset,
                                 frusta_screen_marker* out) {
    return call_into(out, marker_for, object_of(projector), from_c(point), inset);
}

frusta_error frusta_place_marker_floats(const frusta_projector* projector, const float xyz[3],
                                        double inset, frusta_screen_marker* out) {
    return call_into(out, marker_for, object_of(projector), point_of_floats(xyz), inset);
}
