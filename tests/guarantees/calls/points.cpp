#include "guarantees/calls.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

namespace frusta::test {
namespace {

// Few enough pixels, and enough rows, for two threads to share a large cloud.
constexpr std::size_t viewer_width = 64;
constexpr std::size_t viewer_height = 64;

void calls_through(Rehearsal& r, const CameraRef& camera, const CloudRef& cloud) {
    PointImage image = r.allocating("PointImage::create",
                                    [] { return PointImage::create(viewer_width, viewer_height); });
    std::vector<float> depth(viewer_width * viewer_height);
    std::vector<std::uint32_t> index(depth.size());
    for (const DrawOptions& how : {DrawOptions{}, {.points_per_pixel = 2, .size_in_world = 0.05}}) {
        r.serial("PointImage::clear", [&] { image.clear(); });
        r.shared("draw_points", [&] { return draw_points(camera, cloud, image, how); });
        r.serial("PointImage::read", [&] { return image.read({depth, index}, r.options); });
        r.hash(depth, index);
    }

    std::vector<Sight> sights(r.count);
    r.hash(r.shared("find_hidden",
                    [&] {
                        return find_hidden(camera, cloud, image, sights, {0.1, 0.01, 1});
                    }),
           sights);

    const ScreenArea area = {10, 5, 60, 50};
    std::vector<std::uint32_t> selected(r.count);
    const auto hash_selected = [&](std::size_t count) { r.hash(first_of(selected, count)); };
    hash_selected(r.shared("select_points, on the screen",
                           [&] { return select_points(camera, area, cloud, selected); }));
    r.hash(r.shared("count_selected, on the screen",
                    [&] { return count_selected(camera, area, cloud); }));
    r.serial("select_points_in_pieces, on the screen",
             [&] { return select_points_in_pieces(camera, area, cloud, selected, hash_selected); });
    const auto picked = r.shared("pick_point", [&] { return pick_point(camera, {32, 32}, cloud); });
    r.hash(picked.value_or(PickedPoint{}).index);
}

void viewer_calls(Rehearsal& r) {
    const Cloud cloud = r.cloud();
    const std::vector<double> doubles(cloud.floats.begin(), cloud.floats.end());
    const Positions wide = Positions::packed_doubles(doubles.data(), r.count);
    const BakedStore baked = r.allocating("BakedStore::create, doubles",
                                          [&] { return BakedStore::create(wide, {}, r.options); });

    Camera small = r.camera;
    small.viewport = Viewport::sized(viewer_width, viewer_height);
    const Projector projector = small.projector(r.options);
    const PinholeLens lens = {60, 60, 32, 32, 0, viewer_width, viewer_height};
    const CalibratedCamera real =
        CalibratedCamera::create(lens, Distortion::opencv({-0.2, 0.05, 0, 0}), {}, r.options)
            .value();
    calls_through(r, projector, cloud.positions());
    calls_through(r, projector, baked);
    calls_through(r, real, baked);

    const ConvexVolume volume = ConvexVolume::of(r.camera.frustum(r.options)).value();
    std::vector<std::uint32_t> selected(r.count);
    for (const CloudRef& points : {CloudRef(cloud.positions()), CloudRef(wide), CloudRef(baked)}) {
        r.hash(first_of(selected, r.shared("select_points, in a volume", [&] {
            return select_points(volume, points, selected);
        })));
        r.hash(r.shared("count_selected, in a volume",
                        [&] { return count_selected(volume, points); }));
        r.serial("select_points_in_pieces, in a volume", [&] {
            return select_points_in_pieces(volume, points, selected, [](std::size_t) {});
        });
    }
}

const Family viewer_family("points", viewer_calls);

} // namespace
} // namespace frusta::test
