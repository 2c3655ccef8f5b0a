// The rectangles around bounds, through either kind of camera.
#include "bounds.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/screen_rects.hpp>

namespace frusta::python {
namespace {

using RectSide = Column<float>;

template <class Camera>
void find_rects(const Camera& camera, const BoundsIn& bounds, const ModelsIn& models,
                const RectSide& min_x, const RectSide& min_y, const RectSide& max_x,
                const RectSide& max_y, const RectSide& depth, const Column<std::uint8_t>& flags,
                const RectSide& w) {
    const ScreenRects out = {strided(min_x), strided(min_y), strided(max_x), strided(max_y),
                             strided(depth), strided(flags), strided(w)};
    if (models) {
        return with_bounds(bounds, [&](const auto& each) {
            return project_objects(camera, {each, matrices(*models)}, out);
        });
    }
    const auto& [low, high] = std::get<BoxesIn>(bounds);
    checked(project_boxes(camera, {positions(low), positions(high)}, out));
}

} // namespace

void bind_rectangles(nb::module_& core) {
    const auto bind = [&](auto find) {
        const nb::arg any;
        core.def("project_boxes", find, any, any, nb::arg().none(), any, any, any, any, any, any,
                 any, without_gil);
    };
    bind(find_rects<Projector>);
    bind(find_rects<CalibratedCamera>);
}

} // namespace frusta::python
