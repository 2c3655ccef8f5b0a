// Screen rectangles, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("screen rectangles") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Boxes boxes = random_boxes(trial, false);
        const auto floats = [&] { return trial.any_output<float>(n); };
        const ScreenRects out = {floats(), floats(), floats(),
                                 floats(), floats(), trial.any_output<std::uint8_t>(n)};
        project_boxes(trial.camera().projector(trial.options), boxes, out).value();
    });
}

} // namespace
} // namespace frusta::test
