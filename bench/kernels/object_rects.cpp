// The screen rectangles of objects.
#include "stage.hpp"

#include <frusta/screen_rects.hpp>

namespace bench {
namespace {

template <bool AsSpheres>
Workload object_rects(const Input& input) {
    const Stage stage(input);
    const auto boxes = std::make_shared<BoxCorners>(make_boxes(make_small_mesh(stage.count)));
    const auto call = [boxes, matrices = make_models(stage.count)](const Stage& s) {
        const auto models = frusta::ModelMatrices::column_major_4x4(matrices.data(), s.count);
        const auto objects =
            AsSpheres ? frusta::Objects(frusta::Spheres{boxes->min, boxes->max.x()}, models)
                      : frusta::Objects(frusta::Boxes{boxes->min, boxes->max}, models);
        return project_objects(s.projector, objects,
                               {s.out.x, s.out.y, s.out.depth, s.screen->inv_w()});
    };
    return stage.run(((AsSpheres ? 4 : 6) + 16 + 4) * sizeof(float), call);
}

const KernelFamily object_rect_kernels({
    {"object_rects", object_rects<false>, Takes::points, mebi},
    {"sphere_rects", object_rects<true>, Takes::points, mebi},
});

} // namespace
} // namespace bench
