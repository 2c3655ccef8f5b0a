// Compaction of visible points, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("visible points") {
    compare_with_reference([](Trial& trial) {
        const Projector projector = trial.camera().projector(trial.options);
        const Positions positions = trial.positions(trial.count);
        const VisibleOptions options = {.margin = trial.random.pick({0.0, 0.0, 150.0})};
        const std::size_t exact = count_visible(projector, positions, options).value();
        const std::size_t room = trial.random.pick({exact, trial.count});
        const ClipPoints floats = trial.float_outputs(room, trial.random.one_in(2));
        const VisiblePoints out = {floats.x, floats.y, floats.z, floats.w,
                                   trial.any_output<std::uint32_t>(room)};
        REQUIRE(project_visible(projector, positions, out, options).value() == exact);
        trial.record(exact);
        trial.keep_only(exact);
    });
}

} // namespace
} // namespace frusta::test
