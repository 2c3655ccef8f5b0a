// Whatever its calibration, a real camera gives a named error or the same bits on every backend.
#include "trial.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>

#include <cmath>

namespace frusta::fuzz {
namespace {

Result<CalibratedCamera> any_calibration(Input& in) {
    const PinholeLens lens = {in.number_or(6), in.number_or(6),
                              in.number_or(5), in.number_or(3),
                              in.number_or(0), in.number_or(11),
                              in.number_or(7), in.number_or(0),
                              in.number_or(0), in.enumerator<PixelCenter>(2)};
    if (in.below(8) == 0) {
        ProjectionMatrix matrix = {{6, 0, 5, 0, 0, 6, 3, 0, 0, 0, 1, 0}, lens.width, lens.height};
        for (double& value : matrix.values) {
            value = in.number_or(value);
        }
        return CalibratedCamera::from_projection(matrix);
    }
    constexpr std::size_t counts[] = {4, 4, 5, 8, 12, 14};
    std::vector<double> coefficients(in.rarely() ? in.below(20) : counts[in.below(6)]);
    for (double& value : coefficients) {
        const int byte = in.byte();
        value = in.number_or(byte == 0 ? 0 : std::ldexp(byte - 128, -7 - byte % 8));
    }
    const bool fisheye = coefficients.size() == 4 && in.flip();
    OpenCvPose pose = {.translation = in.flip() ? in.vec3() : Vec3{}};
    pose.rotation[in.below(9)] += in.rarely() ? in.number() : 0;
    Result<CalibratedCamera> camera = CalibratedCamera::create(
        lens, fisheye ? Distortion::fisheye(coefficients) : Distortion::opencv(coefficients), pose);
    if (camera && in.below(8) == 1) {
        camera = in.flip() ? camera->with_pose({.translation = in.vec3()})
                           : camera->cropped(in.number(), in.number(), in.number_or(5), 4);
    }
    return camera ? camera->with_depth_measure(in.enumerator<DepthMeasure>(2)) : camera;
}

template <class T>
void note_call(Trial& trial, const Result<T>& result) {
    if (trial.succeeded(result)) {
        if constexpr (std::is_same_v<T, std::size_t>) {
            trial.note(*result);
            trial.note_outputs(*result);
        } else {
            trial.note_outputs();
        }
    }
}

void check_visible_pixels(Trial& trial, const CalibratedCamera& camera, std::size_t count) {
    const Positions positions = trial.positions(count);
    const std::span x = trial.array<float>(count);
    const std::span depth = trial.array<float>(count);
    const std::span flags = trial.array<std::uint8_t>(count);
    if (!camera.project(positions, {.x = x, .depth = depth, .flags = flags})) {
        return;
    }
    std::size_t visible = 0;
    for (std::size_t i = 0; i < count; ++i) {
        visible += flags[i] == 0 ? 1 : 0;
        require(flags[i] != 0 ||
                    (x[i] >= -0.5 && x[i] <= camera.lens().width + 1 && std::isfinite(depth[i])),
                "flags of 0 mean a pixel in the image and a finite depth");
    }
    require(count_visible(camera, positions).value() == visible,
            "the visible points are the unflagged ones");
}

void depth_calls(Trial& trial, const CalibratedCamera& whole) {
    const std::size_t width = trial.count();
    const std::size_t height = 1 + trial.below(3);
    const auto camera = whole.resized(static_cast<double>(width), static_cast<double>(height));
    if (!camera) {
        return;
    }
    const std::size_t count = width * height;
    if (trial.below(3) == 0) {
        return note_call(
            trial,
            remap_maps(whole, *camera, {trial.output<float>(count), trial.output<float>(count)}));
    }
    const Strided<const float> rows = trial.floats(height, width);
    const SensorDepth image = {rows.data(),
                               trial.flip() ? Format::uint16 : Format::float32,
                               trial.about(width),
                               rows.size(),
                               trial.number_or(0.001),
                               rows.stride_bytes()};
    if (rows.stride_bytes() < width * sizeof(float)) {
        return; // 0 would claim rows that are not there.
    }
    const DepthUnprojector unprojector = DepthUnprojector::create(*camera).value();
    if (trial.flip()) {
        note_call(trial, unprojector.unproject(image, trial.points(count)));
    } else {
        note_call(trial, unprojector.unproject_valid(
                             image, {trial.points(count), trial.output<std::uint32_t>(count)}));
    }
}

void any_real_call(Trial& trial, const CalibratedCamera& camera) {
    const std::size_t count = trial.count();
    const std::size_t choice = trial.below(7);
    if (choice == 0) {
        return check_visible_pixels(trial, camera, count);
    }
    if (choice == 1) {
        return depth_calls(trial, camera);
    }
    if (choice < 4) {
        const PixelList pixels = {trial.floats(count), trial.floats(count)};
        if (choice == 2) {
            return note_call(trial, pixel_rays(camera, pixels, trial.points(count)));
        }
        const MappedPixels out = {trial.output<float>(count), trial.output<float>(count)};
        return note_call(trial, map_pixels(camera, camera, pixels, out));
    }
    const Positions positions = trial.positions(count);
    if (choice == 4) {
        note_call(trial, camera.project(positions, trial.screen_points(count)));
    } else if (choice == 5) {
        note_call(trial, unproject(camera, positions, trial.points(count)));
    } else {
        const VisibleOptions options = {trial.number_or(0)};
        note_call(trial, project_visible(camera, positions, trial.visible_points(count), options));
    }
}

void on_each_backend(Input& input) {
    const Result<CalibratedCamera> camera = any_calibration(input);
    const Arithmetic arithmetic = input.flip() ? Arithmetic::fused : Arithmetic::unfused;
    if (!camera) {
        return;
    }
    Trial reference(input, {Backend::scalar, arithmetic});
    any_real_call(reference, *camera->with_options(reference.options()));
    for (const Backend backend : available_backends()) {
        const Result<CalibratedCamera> other = camera->with_options({backend, arithmetic});
        if (other && backend != Backend::scalar) {
            Trial trial(input, other->options());
            any_real_call(trial, *other);
            require(trial.transcript() == reference.transcript(),
                    "every backend has the same bits");
        }
    }
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    frusta::fuzz::Input input(bytes, size);
    frusta::fuzz::on_each_backend(input);
    return 0;
}
