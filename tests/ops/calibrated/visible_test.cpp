// The visible points of a CalibratedCamera.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

namespace frusta::test {
namespace {

TEST_CASE("visible points are the unflagged ones, with the same bits") {
    on_every_backend([](const Options& options) {
        Random random(6);
        constexpr std::size_t count = 1100;
        std::vector<float> floats(4 * count);
        for (float& value : floats) {
            value = random.one_in(100) ? random.special() : 9 * random.signed_unit();
        }
        const Positions points = Positions::interleaved(floats.data(), count, 16);
        for (std::size_t trial = 0; trial < repetitions(20); ++trial) {
            Calibration calibration = random_calibration(random, random.pick({1.0, 10.0}));
            calibration.lens.z_far = random.pick({0.0, 9.0});
            const CalibratedCamera camera = calibration.camera(options, random_pose(random));
            const std::vector<Imaged> all = project_each(camera, points);
            std::vector<std::array<float, 5>> expected;
            for (std::size_t i = 0; i < count; ++i) {
                if (all[i].flags == 0) {
                    expected.push_back(
                        {all[i].x, all[i].y, all[i].depth, all[i].inv_w, static_cast<float>(i)});
                }
            }

            const PointList seen(camera, points);
            std::vector<std::array<float, 5>> got;
            got.reserve(seen.size());
            for (std::size_t i = 0; i < seen.size(); ++i) {
                got.push_back({seen.x[i], seen.y[i], seen.depth[i], seen.inv_w[i],
                               static_cast<float>(seen.index[i])});
            }
            CHECK(got == expected);
        }
    });
}

TEST_CASE("calibrated projection refuses bad buffers before it writes") {
    const CalibratedCamera camera = euroc.camera();
    const float floats[] = {0, 0, 1, 0, 0, 2};
    const Positions points = Positions::packed(floats, 2);
    float one[] = {7};
    CHECK(project_visible(camera, points, {.x = one}).error() == Error::output_too_small);
    CHECK(camera.project(points, {.x = one}).error() == Error::count_mismatch);
    CHECK(count_visible(camera, points, {.margin = -1}).error() == Error::invalid_margin);
    CHECK(count_visible(camera, Positions::packed(nullptr, 1)).error() == Error::null_pointer);
    CHECK(one[0] == 7);
    CHECK(*camera.project({}, {}) == Summary::unknown());
    CHECK(*count_visible(camera, {}) == 0);
}

} // namespace
} // namespace frusta::test
