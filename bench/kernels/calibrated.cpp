// The calls of a real camera.
#include "stage.hpp"
#include "support/real_cameras.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>

#include <algorithm>

namespace bench {
namespace {

template <frusta::DistortionModel Model>
frusta::CalibratedCamera real_camera_for(const Input& input) {
    const bool fisheye = Model == frusta::DistortionModel::fisheye;
    return make_real_camera(fisheye ? fisheye_distortion() : opencv_distortion(5), input.options);
}

template <frusta::DistortionModel Model>
Workload through_lens(const Input& input) {
    return Stage(input).run(2 * point_bytes,
                            [camera = real_camera_for<Model>(input)](const Stage& s) {
                                return camera.project(s.in, s.out);
                            });
}

constexpr auto usual_model = frusta::DistortionModel::opencv;

Workload seen_through_lens(const Input& input) {
    return Stage(input).run(
        point_bytes, [camera = real_camera_for<usual_model>(input)](const Stage& s) {
            return project_visible(camera, s.in, {s.out.x, s.out.y, s.out.depth, {}, s.list()});
        });
}

/// With about as many pixels as there are points.
frusta::CalibratedCamera camera_of_size(const Input& input, std::size_t& count) {
    const std::size_t width = std::min(input.points->size(), kibi);
    const std::size_t height = input.points->size() / width;
    count = width * height;
    return real_camera_for<usual_model>(input)
        .resized(static_cast<double>(width), static_cast<double>(height))
        .value();
}

Workload maps_through_lens(const Input& input) {
    std::size_t count = 0;
    const frusta::CalibratedCamera target = camera_of_size(input, count);
    return Stage(input, count).run(2 * sizeof(float), [target](const Stage& s) {
        return remap_maps(target, target, {s.out.x, s.out.y});
    });
}

/// Lifts the pixels that the lens gives the points.
Workload back_through_lens(const Input& input) {
    const frusta::CalibratedCamera camera = real_camera_for<usual_model>(input);
    const Stage stage(input);
    const frusta::Points pixels = *stage.points;
    camera.project(stage.in, {pixels.x, pixels.y, pixels.z}).value();
    return stage.run(2 * point_bytes,
                     [camera](const Stage& s) { return unproject(camera, s.in, s.xyz()); });
}

template <bool Compacted>
Workload depths_through_lens(const Input& input) {
    std::size_t count = 0;
    const frusta::CalibratedCamera camera = camera_of_size(input, count);
    const auto unprojector = std::make_shared<frusta::DepthUnprojector>(
        frusta::DepthUnprojector::create(camera).value());
    const auto width = static_cast<std::size_t>(camera.lens().width);
    const Buffer<std::uint16_t> depths = make_depths(count);
    const std::size_t bytes = sizeof(std::uint16_t) + 2 * sizeof(float) + point_bytes;
    return Stage(input, count).run(bytes, [unprojector, depths, width](const Stage& s) {
        const auto image =
            frusta::SensorDepth::of_uint16(depths.data(), width, s.count / width, 0.001);
        if constexpr (Compacted) {
            return unprojector->unproject_valid(image, {s.xyz()});
        } else {
            return unprojector->unproject(image, s.xyz());
        }
    });
}

const KernelFamily calibrated_kernels({
    {"distorted", through_lens<usual_model>},
    {"fisheye", through_lens<frusta::DistortionModel::fisheye>},
    {"distorted_visible", seen_through_lens},
    {"remap_maps", maps_through_lens},
    {"distorted_unproject", back_through_lens},
    {"depth_image", depths_through_lens<false>},
    {"depth_image_valid", depths_through_lens<true>},
});

} // namespace
} // namespace bench
