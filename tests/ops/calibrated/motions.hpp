// A rolling shutter in double, as its header states it, and warps of images.
#pragma once

#include "ops/calibrated/lenses.hpp"

namespace frusta::test {

/// At 20 m/s, and turning, for a thirtieth of a second.
inline constexpr RollingShutter driving = {{12, -1, 16}, {0.2, -0.7, 0.3}, 0.033};

/// In any direction, and with the pose at any time of the readout.
inline RollingShutter random_shutter(Random& random) {
    const auto within = [&](double size) {
        return Vec3{random.between(-size, size), random.between(-size, size),
                    random.between(-size, size)};
    };
    RollingShutter shutter = {within(15), within(1)};
    (random.one_in(3) ? shutter.readout_time_across : shutter.readout_time) =
        random.pick({0.03, 0.01, -0.03});
    shutter.center_time = random.pick({0.0, 0.015, -0.015});
    return shutter;
}

inline double exposure_time(const PinholeLens& lens, const RollingShutter& shutter,
                            const Pixel& pixel) {
    const double edge = lens.pixel_center == PixelCenter::integer ? -0.5 : 0;
    const double half =
        (std::abs(shutter.readout_time) + std::abs(shutter.readout_time_across)) / 2;
    return shutter.center_time +
           std::clamp(((pixel.x - edge) / lens.width - 0.5) * shutter.readout_time_across +
                          ((pixel.y - edge) / lens.height - 0.5) * shutter.readout_time,
                      -half, half);
}

/// By the angle `time` times the length of `spin`, about it.
inline Vec3 spun(const Vec3& spin, double time, const Vec3& p) {
    const double rate = std::hypot(spin.x, spin.y, spin.z);
    if (rate == 0) {
        return p;
    }
    const Vec3 n = {spin.x / rate, spin.y / rate, spin.z / rate};
    const double c = std::cos(rate * time);
    const double s = std::sin(rate * time);
    const double along = (1 - c) * (n.x * p.x + n.y * p.y + n.z * p.z);
    return {c * p.x + s * (n.y * p.z - n.z * p.y) + along * n.x,
            c * p.y + s * (n.z * p.x - n.x * p.z) + along * n.y,
            c * p.z + s * (n.x * p.y - n.y * p.x) + along * n.z};
}

/// From the camera's frame at time 0 to its frame at `time`.
inline Vec3 at_time(const RollingShutter& shutter, double time, const Vec3& p) {
    const Vec3& v = shutter.velocity;
    return spun(shutter.angular_velocity, -time,
                {p.x - time * v.x, p.y - time * v.y, p.z - time * v.z});
}

/// Where a point is at the time of its own pixel, by bisection.
inline Vec3 exposed(const Calibration& calibration, const RollingShutter& shutter, const Vec3& p) {
    const double half =
        (std::abs(shutter.readout_time) + std::abs(shutter.readout_time_across)) / 2;
    double early = shutter.center_time - half;
    double late = shutter.center_time + half;
    for (int i = 0; i < 36; ++i) {
        const double time = (early + late) / 2;
        const Pixel pixel = formula_pixel(calibration, at_time(shutter, time, p));
        (exposure_time(calibration.lens, shutter, pixel) > time ? early : late) = time;
    }
    return at_time(shutter, early, p);
}

/// As `cv::warpAffine` takes it.
struct Warp {
    std::array<double, 6> matrix;
    double width, height;

    CalibratedCamera of(const CalibratedCamera& camera) const {
        return camera.warped(matrix, width, height).value();
    }
    Pixel of(const Pixel& p) const {
        return {matrix[0] * p.x + matrix[1] * p.y + matrix[2],
                matrix[3] * p.x + matrix[4] * p.y + matrix[5]};
    }
};

/// Both flips, a quarter turn, a transposition, and two that rotate, shear and scale.
inline std::vector<Warp> warps_of(const PinholeLens& lens) {
    const double w = lens.width;
    const double h = lens.height;
    return {{{-1, 0, w - 1, 0, 1, 0}, w, h},
            {{1, 0, 0, 0, -1, h - 1}, w, h},
            {{0, -1, h - 1, 1, 0, 0}, h, w},
            {{0, 1, 0, 1, 0, 0}, h, w},
            {{0.8, -0.3, h / 4, 0.35, 0.9, -w / 8}, w, h},
            {{-0.6, 0.2, 0.7 * w, 0.1, 0.5, 3}, h, h}};
}

} // namespace frusta::test
