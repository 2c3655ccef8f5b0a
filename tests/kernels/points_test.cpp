// Images of points, and selection, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"
#include "support/point_clouds.hpp"

#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

namespace frusta::test {
namespace {

TEST_CASE("drawn and hidden points") {
    compare_with_reference([](Trial& trial) {
        Random& random = trial.random;
        Camera camera = trial.camera();
        const std::size_t width = 1 + trial.count % 37;
        camera.viewport = {0, 0, static_cast<double>(width), 3, random.pick({0.0, -2.0, 3.0}), 1};
        const Projector projector = camera.projector(trial.options);
        const Positions positions = trial.positions(trial.count);
        PointImage image = PointImage::create(width, 3).value();
        draw_points(projector, positions, image,
                    {.first_index = random.pick<std::size_t>({0, 0xF0000000}),
                     .size_in_pixels = random.pick({1.0, 1.0, 2.5}),
                     .size_in_world = random.pick({0.0, 0.0, 1.5})})
            .value();
        image
            .read({trial.any_output<float>(3 * width), trial.any_output<std::uint32_t>(3 * width)},
                  trial.options)
            .value();
        trial.record(find_hidden(projector, positions, image, trial.any_output<Sight>(trial.count),
                                 {.radius = random.below(2)})
                         .value());
    });
}

TEST_CASE("selected points") {
    compare_with_reference([](Trial& trial) {
        const Projector projector = trial.camera().projector(trial.options);
        const Positions positions = trial.positions(trial.count);
        const auto select = [&](const auto&... where) {
            const std::size_t exact = count_selected(where..., positions).value();
            const std::size_t room = trial.random.pick({exact, trial.count});
            const std::span selected(trial.output<std::uint32_t>(room).data(), room);
            REQUIRE(select_points(where..., positions, selected).value() == exact);
            trial.record(exact);
            trial.keep_only(exact);
        };
        if (trial.random.one_in(2)) {
            select(ConvexVolume::of(Frustum::of(projector).value()).value());
        } else {
            select(projector, ScreenArea{100, 50, 2500, 1500});
        }
    });
}

/// Baking, and every kernel of the family. The level of detail depends on the store's order.
std::uint64_t hash_of_viewer_calls(const Options& options) {
    Random random(14);
    constexpr std::size_t count = 40000;
    std::vector<float> floats(3 * count);
    for (std::size_t i = 0; i < floats.size(); ++i) {
        floats[i] = random.signed_unit() * (i % 3 == 2 ? 0.125F : 8);
    }
    const BakedStore baked = BakedStore::create(Positions::packed(floats.data(), count)).value();
    const double matrix[] = {0.9, 0, 0.1, 0.2, 0, 1.3, 0.4, -0.3, 0, 0.51, -1, 5.9, 0, 0.5, -1, 6};
    const Projector projector =
        Projector::create(Mat4::from_row_major(matrix), Viewport::sized(48, 32), {}, options)
            .value();
    pinned::Hash hash;
    PointImage image = PointImage::create(48, 32).value();
    for (const DrawOptions& how :
         {DrawOptions{}, {.points_per_pixel = 0.7}, {.size_in_world = 0.6}}) {
        image.clear();
        draw_points(projector, baked, image, how).value();
        const Picture picture(image, options);
        for (std::size_t i = 0; i < picture.index.size(); ++i) {
            hash.add(picture.index[i]);
            hash.add_float(picture.depth[i]);
        }
        hash.add(find_hidden(projector, baked, image, {}, {0.25, 0.01, 1}).value());
    }
    const Plane planes[] = {{{1, 0, 0}, 3}, {{0, -1, 0}, 2}};
    hash.add(count_selected(*ConvexVolume::create(planes, options), baked).value());
    hash.add(count_selected(projector, {5.5, 3, 30, 21.25}, baked).value());
    hash.add(pick_point(projector, {20, 12}, baked).value().value_or(PickedPoint{}).index);
    return hash.value();
}

TEST_CASE("the calls for viewers give their pinned bits") {
    on_every_backend([](const Options& options) {
        CHECK(
            hash_of_viewer_calls(options) ==
            (options.arithmetic == Arithmetic::fused ? 0x3419ACDC7A820EE1U : 0x5D65FE4C3232BAABU));
    });
}

} // namespace
} // namespace frusta::test
