// Conversion to integers, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("pixel indices and snapping") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const Strided<const float> x = trial.floats(n);
        const Strided<const float> y = trial.floats(n);
        const PixelGrid grid = trial.random.pick<PixelGrid>({{5, 7}, {1, 1}, {4, 5, 0x3FFFFFF0}});
        const Pixels pixels = {trial.any_output<std::uint32_t>(n),
                               trial.any_output<std::uint32_t>(n),
                               trial.any_output<std::uint32_t>(n)};
        to_pixels(x, y, grid, pixels, trial.options).value();

        const FixedPoint format = trial.random.pick<FixedPoint>({{}, {0, 2}, {23, 25}, {24, 30}});
        const SnappedPoints snapped = {trial.any_output<std::int32_t>(n),
                                       trial.any_output<std::int32_t>(n),
                                       trial.any_output<std::uint8_t>(n)};
        trial.record(snap(x, y, format, snapped, trial.options).value());
    });
}

} // namespace
} // namespace frusta::test
