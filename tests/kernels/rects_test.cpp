// Screen rectangles, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

ScreenRects rect_outputs(Trial& trial) {
    const auto floats = [&] { return trial.any_output<float>(trial.count); };
    return {floats(), floats(), floats(),
            floats(), floats(), trial.any_output<std::uint8_t>(trial.count)};
}

TEST_CASE("screen rectangles") {
    compare_with_reference([](Trial& trial) {
        const Boxes boxes = random_boxes(trial, false);
        const ScreenRects out = rect_outputs(trial);
        project_boxes(trial.camera().projector(trial.options), boxes, out).value();
    });
}

TEST_CASE("screen rectangles of objects") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const ModelMatrices models = random_models(trial, n);
        const Objects objects = trial.random.one_in(2)
                                    ? Objects(random_boxes(trial, true), models)
                                    : Objects(Spheres{trial.positions(n), trial.floats(n)}, models);
        const ScreenRects out = rect_outputs(trial);
        project_objects(trial.camera().projector(trial.options), objects, out).value();
    });
}

TEST_CASE("objects' rectangles have the same bits everywhere") {
    constexpr std::size_t n = pinned::count;
    Random random(13);
    std::vector<float> floats(18 * n);
    std::ranges::generate(floats, [&] { return random.signed_unit(); });
    const auto models = ModelMatrices::column_major_3x4(&floats[6 * n], n);
    const double rows[] = {0.9, 0, 0.1, 0, 0, 1.6, 0, 0.2, 0, 0, -1.02, 0.9, 0, 0, -1, 1.7};

    on_every_backend([&](const Options& options) {
        const Projector projector =
            Projector::create(Mat4::from_row_major(rows), Viewport::sized(1920, 1080),
                              Conventions::opengl(), options)
                .value();
        ScreenStore screen = ScreenStore::create(n).value();
        const ScreenRects out = {screen.x(), {}, {}, screen.y(), screen.depth(), screen.flags()};
        pinned::Hash hash;
        for (const Objects& objects : {Objects(Boxes::interleaved(floats.data(), n), models),
                                       Objects(Spheres::interleaved(floats.data(), n), models)}) {
            project_objects(projector, objects, out).value();
            hash.add(screen);
        }
        CHECK(hash.value() == (options.arithmetic == Arithmetic::fused ? 0x3CB11D32CF56DFDBU
                                                                       : 0xA7B39E66AE2CF809U));
    });
}

} // namespace
} // namespace frusta::test
