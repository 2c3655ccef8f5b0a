// Projection and unprojection, against the reference.
#include "kernels/arguments.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

void project_to(Trial& trial, const Positions& positions, const ScreenPoints& out) {
    trial.record(trial.camera().projector(trial.options).project(positions, out).value());
}

void project_to_arrays(Trial& trial, const Positions& positions) {
    const std::size_t n = trial.count;
    ScreenPoints out = {trial.output<float>(n), trial.output<float>(n), trial.output<float>(n)};
    out.inv_w = trial.random.one_in(2) ? trial.output<float>(n) : out.inv_w;
    out.flags = trial.random.one_in(3) ? out.flags : trial.output<std::uint8_t>(n);
    project_to(trial, positions, out);
}

TEST_CASE("project: arrays to arrays") {
    compare_with_reference(
        [](Trial& trial) { project_to_arrays(trial, trial.planar(trial.count)); });
}

TEST_CASE("project: any format to arrays") {
    compare_with_reference(
        [](Trial& trial) { project_to_arrays(trial, trial.positions(trial.count)); });
}

TEST_CASE("project: interleaved floats to anything") {
    compare_with_reference([](Trial& trial) {
        const auto stride = trial.random.pick<std::size_t>({12, 12, 16, 20, 32});
        const Positions positions = trial.interleaved(trial.count, stride);
        project_to(trial, positions, screen_outputs(trial, trial.count));
    });
}

TEST_CASE("project: any format to anything") {
    compare_with_reference([](Trial& trial) {
        const Positions positions = trial.positions(trial.count);
        project_to(trial, positions, screen_outputs(trial, trial.count));
    });
}

TEST_CASE("unproject points, images and depths") {
    compare_with_reference([](Trial& trial) {
        const Unprojector unprojector = trial.camera().unprojector(trial.options);
        const Positions window = trial.positions(trial.count);
        unprojector.unproject(window, point_outputs(trial, trial.count)).value();

        const Camera camera = simple_camera();
        const Strided<const float> depths = trial.floats(trial.count);
        LinearDepth::create(camera.matrix, camera.viewport, camera.conventions, trial.options)
            ->distances(depths, trial.output<float>(trial.count, 0))
            .value();

        if (trial.count != 0) {
            const bool one_row = depths.stride_bytes() == sizeof(float);
            const DepthImage image = one_row ? DepthImage{depths.data(), trial.count, 1}
                                             : DepthImage{depths.data(), 1, trial.count, 12};
            unprojector.unproject_image(image, point_outputs(trial, trial.count)).value();
        }
    });
}

} // namespace
} // namespace frusta::test
