#include "c_api/screen_rects.hpp"

#include "c_api/handle.hpp"
#include "c_api/outputs.hpp"

using namespace frusta;
using namespace frusta::c_api;

Result<ScreenRects> c_api::read_rects(const frusta_screen_rects* out,
                                      frusta_floats nearest_w) noexcept {
    return outputs(out, [&](ArrayViewer& view) {
        return ScreenRects{view(out->min_x), view(out->min_y),         view(out->max_x),
                           view(out->max_y), view(out->nearest_depth), view(out->flags),
                           view(nearest_w)};
    });
}

frusta_error frusta_project_boxes_with_w(const frusta_projector* projector,
                                         const frusta_boxes* boxes, const frusta_screen_rects* out,
                                         frusta_floats nearest_w) {
    return call(FRUSTA_OVERLOADED(project_boxes), object_of(projector), from_c(boxes),
                read_rects(out, nearest_w));
}

frusta_error frusta_project_objects_with_w(const frusta_projector* projector,
                                           const frusta_objects* objects,
                                           const frusta_screen_rects* out,
                                           frusta_floats nearest_w) {
    return call(FRUSTA_OVERLOADED(project_objects), object_of(projector), from_c(objects),
                read_rects(out, nearest_w));
}

frusta_error frusta_project_boxes(const frusta_projector* projector, const frusta_boxes* boxes,
                                  const frusta_screen_rects* out) {
    return frusta_project_boxes_with_w(projector, boxes, out, {});
}

frusta_error frusta_project_objects(const frusta_projector* projector,
                                    const frusta_objects* objects, const frusta_screen_rects* out) {
    return frusta_project_objects_with_w(projector, objects, out, {});
}
