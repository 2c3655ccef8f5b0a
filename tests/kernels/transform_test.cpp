// Transformation, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("transform to clip space") {
    compare_with_reference([](Trial& trial) {
        const Positions positions = trial.positions(trial.count);
        const ClipPoints out = trial.float_outputs(trial.count, true);
        transform_to_clip(trial.camera().matrix, positions, out, trial.options).value();
    });
}

TEST_CASE("transform positions, directions and normals") {
    compare_with_reference([](Trial& trial) {
        const Positions in = trial.positions(trial.count);
        const Points out = point_outputs(trial, trial.count);
        const Mat4 model = random_model(trial.random);
        const Normalize normalize = trial.random.pick({Normalize::no, Normalize::yes});
        const auto vectors = trial.random.pick({transform_directions, transform_normals});
        (trial.random.one_in(3) ? transform(model, in, out, trial.options)
                                : vectors(model, in, out, normalize, trial.options))
            .value();
    });
}

} // namespace
} // namespace frusta::test
