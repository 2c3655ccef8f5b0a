// The write stage, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("arrays, written in any layout") {
    compare_with_reference([](Trial& trial) {
        const Positions positions = trial.planar(trial.count);
        const ClipPoints out = trial.float_outputs(trial.count, trial.random.one_in(2));
        transform_to_clip(Mat4::identity(), positions, out, trial.options).value();
    });
}

} // namespace
} // namespace frusta::test
