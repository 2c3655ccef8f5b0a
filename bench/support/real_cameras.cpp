#include "real_cameras.hpp"

#include "scene.hpp"

#include <algorithm>

namespace bench {

frusta::Distortion opencv_distortion(std::size_t count) {
    constexpr double all[] = {-0.15, 0.04,  0.0008,  -0.0005, -0.003, 0.02, -0.004,
                              0.001, 0.001, -0.0002, -0.0008, 0.0001, 0.01, -0.015};
    return frusta::Distortion::opencv(std::span(all, count));
}

frusta::Distortion fisheye_distortion() {
    return frusta::Distortion::fisheye({0.02, -0.005, 0.002, -0.0004});
}

frusta::CalibratedCamera make_real_camera(const frusta::Distortion& distortion,
                                          const frusta::Options& options) {
    const frusta::Mat4 to_window = viewport_matrix() * camera_matrix();
    frusta::ProjectionMatrix matrix = {.width = viewport.width,
                                       .height = viewport.height,
                                       .front = frusta::CameraFront::right_handed};
    for (std::size_t i = 0; i < 12; ++i) {
        matrix.values[i] = to_window(i < 8 ? i / 4 : 3, i % 4);
    }
    const auto pinhole = frusta::CalibratedCamera::from_projection(matrix).value();
    frusta::PinholeLens lens = pinhole.lens();
    lens.skew = 0;
    return frusta::CalibratedCamera::create(lens, distortion, pinhole.pose(), options).value();
}

Buffer<std::uint16_t> make_depths(std::size_t count) {
    const Buffer<std::uint32_t> random = make_indices(count, 5000);
    Buffer<std::uint16_t> depths(count, Use::input);
    std::transform(random.begin(), random.end(), depths.begin(), [](std::uint32_t value) {
        return static_cast<std::uint16_t>(value < 500 ? 0 : value);
    });
    return depths;
}

} // namespace bench
