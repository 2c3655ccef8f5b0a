// Real cameras, against the reference.
#include "kernels/arguments.hpp"
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"
#include "support/pinned_hash.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>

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

/// The harness's coordinates are small, so this image is too, with its corner at the centre.
CalibratedCamera small_real_camera(Trial& trial) {
    return *any_real_camera(trial).resized(16, 9)->cropped(8, 4, 8, 5);
}

TEST_CASE("calibrated rays, points and maps") {
    compare_with_reference([](Trial& trial) {
        const std::size_t n = trial.count;
        const CalibratedCamera camera = small_real_camera(trial);
        const PixelList pixels = {trial.floats(n), trial.floats(n)};
        const ClipPoints out = trial.float_outputs(n, false);
        switch (trial.random.below(3)) {
        case 0:
            return pixel_rays(camera, pixels, {out.x, out.y, out.z}).value();
        case 1:
            return unproject(camera, trial.positions(n), {out.x, out.y, out.z}).value();
        default:
            return map_pixels(camera, any_real_camera(trial), pixels, {out.x, out.y}).value();
        }
    });
}

TEST_CASE("calibrated depth images") {
    compare_with_reference([](Trial& trial) {
        const std::size_t height = trial.count % 3 == 0 && trial.count != 0 ? 3 : 1;
        const std::size_t width = std::max<std::size_t>(trial.count / height, 1);
        const CalibratedCamera camera = *any_real_camera(trial).resized(
            static_cast<double>(width), static_cast<double>(height));
        const bool shorts = trial.random.one_in(2);
        const std::size_t size = shorts ? 2 : 4;
        const std::size_t stride = size * width + trial.random.pick<std::size_t>({0, 1, 8});
        std::byte* const first = trial.input(height, size * width, stride, 1);
        for (std::size_t i = 0; i < width * height; ++i) {
            const float value = trial.coordinate();
            const auto word = static_cast<std::uint16_t>(value != 0 ? trial.random.bits() : 0);
            std::memcpy(first + i / width * stride + i % width * size,
                        shorts ? static_cast<const void*>(&word) : &value, size);
        }
        const SensorDepth image = {
            first, shorts ? Format::uint16 : Format::float32, width, height, 0.001, stride};

        const DepthUnprojector unprojector = *DepthUnprojector::create(camera);
        if (trial.random.one_in(2)) {
            const ClipPoints out = trial.float_outputs(width * height, false);
            return unprojector.unproject(image, {out.x, out.y, out.z}).value();
        }
        const std::size_t exact = unprojector.count_valid(image).value();
        const std::size_t room = trial.random.pick({exact, width * height});
        const ClipPoints floats = trial.float_outputs(room, false);
        const DepthPoints out = {{floats.x, floats.y, floats.z},
                                 trial.any_output<std::uint32_t>(room)};
        REQUIRE(unprojector.unproject_valid(image, out).value() == exact);
        trial.record(exact);
        trial.keep_only(exact);
    });
}

std::uint64_t hash_of_real_cameras(const Options& options) {
    constexpr std::size_t width = 19;
    constexpr std::size_t count = width * 11;
    Random random(1313);
    std::vector<float> floats(3 * count);
    std::vector<std::uint16_t> depths(count);
    for (float& value : floats) {
        value = random.one_in(40) ? random.special() : 8 * random.signed_unit();
    }
    for (std::uint16_t& depth : depths) {
        depth = random.one_in(9) ? 0 : static_cast<std::uint16_t>(random.bits());
    }
    ScreenStore screen = ScreenStore::create(count).value();
    const Points points = {screen.x(), screen.y(), screen.depth()};
    pinned::Hash hash;
    for (const CalibratedCamera& shared : lens_collection()) {
        if (shared.distortion().coefficients().size() == 14) {
            continue; // A tilt takes its sines from the C library.
        }
        const CalibratedCamera camera =
            *shared.with_options(options)
                 ->with_pose(random_pose(random))
                 ->with_depth_measure(random.pick({DepthMeasure::z, DepthMeasure::distance}));
        camera.project(Positions::packed(floats.data(), count), screen).value();
        hash.add(screen, count);
        hash.add(count_visible(camera, Positions::packed(floats.data(), count)).value());

        const CalibratedCamera small = *camera.resized(width, 11);
        DepthUnprojector::create(small)
            ->unproject(SensorDepth::of_uint16(depths.data(), width, 11, 0.001), points)
            .value();
        hash.add(screen, count);
        remap_maps(tum_vi.camera(), small, {screen.x(), screen.y()}).value();
        hash.add(screen, count);
    }
    return hash.value();
}

TEST_CASE("calibrated results have the same bits everywhere") {
    on_every_backend([](const Options& options) {
        CHECK(
            hash_of_real_cameras(options) ==
            (options.arithmetic == Arithmetic::fused ? 0x37F2BA906309C64FU : 0xAAAD031D08694FD6U));
    });
}

} // namespace
} // namespace frusta::test
