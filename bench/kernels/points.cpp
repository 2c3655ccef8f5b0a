// Drawing, hiding, selecting and baking points.
#include "stage.hpp"

#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

namespace bench {
namespace {

using frusta::PointImage;

std::shared_ptr<PointImage> image_for_the_scene() {
    return std::make_shared<PointImage>(
        PointImage::create(static_cast<std::size_t>(viewport.width),
                           static_cast<std::size_t>(viewport.height))
            .value());
}

template <int side>
Workload draw_squares(const Input& input) {
    return Stage(input).run(point_bytes, [image = image_for_the_scene()](const Stage& s) {
        return draw_points(s.projector, s.in, *image, {.size_in_pixels = side});
    });
}

Workload draw_in_less_detail(const Input& input) {
    const auto baked =
        std::make_shared<frusta::BakedStore>(frusta::BakedStore::create(*input.points).value());
    return Stage(input).run(0, [baked, image = image_for_the_scene()](const Stage& s) {
        return draw_points(s.projector, *baked, *image, {.points_per_pixel = 5});
    });
}

Workload hidden_points(const Input& input) {
    const Stage stage(input);
    const auto image = image_for_the_scene();
    draw_points(stage.projector, stage.in, *image).value();
    const Buffer<frusta::Sight> sights(stage.count, Use::output);
    return stage.run(point_bytes + 1, [image, sights](const Stage& s) {
        return find_hidden(s.projector, s.in, *image, sights, {.tolerance = 0.5, .radius = 1});
    });
}

Workload select_in_volume(const Input& input) {
    const Stage stage(input);
    const auto volume = frusta::ConvexVolume::of(frusta::Frustum::of(stage.projector).value());
    return stage.run(point_bytes,
                     [volume](const Stage& s) { return select_points(*volume, s.in, s.list()); });
}

Workload select_in_area(const Input& input) {
    return Stage(input).run(point_bytes, [](const Stage& s) {
        return select_points(s.projector, {600, 300, 1200, 700}, s.in, s.list());
    });
}

Workload pick_at_cursor(const Input& input) {
    return Stage(input).run(point_bytes, [](const Stage& s) {
        return pick_point(s.projector, {900, 500}, s.in);
    });
}

Workload bake_points(const Input& input) {
    return Stage(input).run(2 * point_bytes + index_bytes, [](const Stage& s) {
        return frusta::BakedStore::create(s.in, {}, s.projector.options());
    });
}

const KernelFamily point_kernels({{"draw", draw_squares<1>},
                                  {"draw_3x3", draw_squares<3>},
                                  {"draw_detail", draw_in_less_detail},
                                  {"hidden", hidden_points},
                                  {"select_volume", select_in_volume},
                                  {"select_area", select_in_area},
                                  {"pick", pick_at_cursor},
                                  {"bake", bake_points}});

} // namespace
} // namespace bench
