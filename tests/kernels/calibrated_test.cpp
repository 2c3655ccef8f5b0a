// Real cameras, against the reference.
#include "kernels/arguments.hpp"
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"

namespace frusta::test {
namespace {

/// Finding a field takes longer than a trial does, so the trials share these.
const std::vector<CalibratedCamera>& lens_collection() {
    static const std::vector<CalibratedCamera> cameras = [] {
        std::vector<CalibratedCamera> all;
        Random random(13);
        for (int i = 0; i < 60; ++i) {
            Calibration calibration = random_calibration(random, random.pick({1.0, 20.0}));
            calibration.lens.skew = random.pick({0.0, 1.5});
            calibration.lens.z_near = random.pick({0.0, 0.0, 1.0});
            calibration.lens.z_far = random.pick({0.0, 0.0, 6.0});
            all.push_back(calibration.camera());
        }
        return all;
    }();
    return cameras;
}

CalibratedCamera any_real_camera(Trial& trial) {
    Random& random = trial.random;
    const CalibratedCamera& camera = lens_collection()[random.below(lens_collection().size())];
    return *camera.with_options(trial.options)
                ->with_pose(random.one_in(3) ? OpenCvPose{} : random_pose(random, 2))
                ->with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}));
}

TEST_CASE("calibrated projection") {
    compare_with_reference([](Trial& trial) {
        const CalibratedCamera camera = any_real_camera(trial);
        const Positions positions = trial.positions(trial.count);
        const ClipPoints floats = trial.float_outputs(trial.count, trial.random.one_in(2));
        const ScreenPoints out = {floats.x, floats.y, floats.z, floats.w,
                                  trial.any_output<std::uint8_t>(trial.count)};
        trial.record(camera.project(positions, out).value());
    });
}

TEST_CASE("calibrated visible points") {
    compare_with_reference([](Trial& trial) {
        const CalibratedCamera camera = any_real_camera(trial);
        const Positions positions = trial.positions(trial.count);
        const VisibleOptions options = {.margin = trial.random.pick({0.0, 0.0, 900.0})};
        const std::size_t exact = count_visible(camera, positions, options).value();
        const std::size_t room = trial.random.pick({exact, trial.count});
        const ClipPoints floats = trial.float_outputs(room, trial.random.one_in(2));
        const VisiblePoints out = {floats.x, floats.y, floats.z, floats.w,
                                   trial.any_output<std::uint32_t>(room)};
        REQUIRE(project_visible(camera, positions, out, options).value() == exact);
        trial.record(exact);
        trial.keep_only(exact);
    });
}

} // namespace
} // namespace frusta::test
