// Instancing, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

TEST_CASE("instances") {
    compare_with_reference([](Trial& trial) {
        const std::size_t few = trial.random.below(trial.count > 70 ? 3 : 10);
        const bool many_instances = trial.random.one_in(2);
        const std::size_t instances = many_instances ? trial.count : few;
        const Positions mesh = trial.positions(many_instances ? few : trial.count);
        const ModelMatrices models = random_models(trial, instances);
        const ScreenPoints out = screen_outputs(trial, instances * mesh.size());
        const Strided<Summary> summaries = trial.any_output<Summary>(instances);
        const Projector projector = trial.camera().projector(trial.options);
        trial.record(project_instances(projector, mesh, models, out, summaries).value());
    });
}

} // namespace
} // namespace frusta::test
