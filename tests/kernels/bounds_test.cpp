// Culling boxes and spheres, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

template <class Bounds>
void classify_and_cull(Trial& trial, const Bounds& bounds) {
    const Frustum frustum = trial.camera().frustum(trial.options);
    if (trial.random.one_in(2)) {
        frustum.classify(bounds, trial.output<Containment>(trial.count, 0)).value();
        return;
    }
    const std::size_t exact = frustum.count_kept(bounds).value();
    REQUIRE(frustum.cull(bounds, room_for<std::uint32_t>(trial, exact, trial.count)).value() ==
            exact);
    trial.keep_only(exact);
}

TEST_CASE("boxes against a frustum") {
    compare_with_reference(
        [](Trial& trial) { classify_and_cull(trial, random_boxes(trial, true)); });
}

TEST_CASE("spheres against a frustum") {
    compare_with_reference([](Trial& trial) {
        classify_and_cull(trial, Spheres{trial.positions(trial.count), trial.floats(trial.count)});
    });
}

} // namespace
} // namespace frusta::test
