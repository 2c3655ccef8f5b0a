// Published and random calibrations, and the lens models in double, as their papers state them.
#pragma once

#include "support/random.hpp"

#include <frusta/calibrated_camera.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace frusta::test {

struct Calibration {
    PinholeLens lens;
    Distortion distortion;

    CalibratedCamera camera(const Options& options = {}, const OpenCvPose& pose = {}) const {
        return CalibratedCamera::create(lens, distortion, pose, options).value();
    }
    bool is_fisheye() const { return distortion.model() == DistortionModel::fisheye; }
};

// As published with the EuRoC MAV, KITTI and TUM-VI data sets.
inline constexpr Calibration euroc = {
    {458.654, 457.296, 367.215, 248.375, 0, 752, 480},
    Distortion::opencv({-0.28340811, 0.07395907, 0.00019359, 1.76187114e-05})};
inline constexpr Calibration kitti_raw = {
    {959.7910, 956.9251, 696.0217, 224.1806, 0, 1392, 512},
    Distortion::opencv({-0.3691481, 0.1968681, 0.001353473, 0.0005677587, -0.06770705})};
inline constexpr Calibration tum_vi = {
    {190.978477, 190.973307, 254.931706, 256.897442, 0, 512, 512},
    Distortion::fisheye({0.003482389402, 0.000715034845, -0.002053236141, 0.000202936736})};
inline constexpr ProjectionMatrix kitti_p2 = {
    {721.5377, 0, 609.5593, 44.85728, 0, 721.5377, 172.854, 0.2163791, 0, 0, 1, 0.002745884},
    1242,
    375};

/// Any model. At a `wildness` of 1 it is like a real lens; at 10 it folds in all sorts of ways.
inline Calibration random_calibration(Random& random, double wildness = 1) {
    const double focal = random.between(300, 900);
    const PinholeLens lens = {focal,
                              focal * random.between(0.95, 1.05),
                              random.between(600, 680),
                              random.between(330, 390),
                              0,
                              1280,
                              720};
    const auto within = [&](double size) { return size * random.between(-1, 1); };
    const auto count = random.pick<std::size_t>({0, 1, 1, 4, 5, 5, 8, 8, 12, 14});
    if (count == 0) {
        return {lens, {}};
    }
    if (count == 1) {
        return {lens, Distortion::fisheye({within(0.05), within(0.01), within(0.002 * wildness),
                                           within(0.0002 * wildness)})};
    }
    const double small = 0.003 * wildness;
    const double all[] = {within(0.4),   within(0.15),  within(small), within(small), within(0.04),
                          within(0.3),   within(0.1),   within(0.03),  within(small), within(small),
                          within(small), within(small), within(0.05),  within(0.05)};
    return {lens, Distortion::opencv(std::span(all, count))};
}

/// From a unit quaternion, so with no trigonometry.
inline OpenCvPose random_pose(Random& random, double distance = 5) {
    const auto any = [&] { return random.between(-1, 1); };
    const auto [w, x, y, z] = std::array{any(), any(), any(), any()};
    const double s = 2 / (w * w + x * x + y * y + z * z);
    return {{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y), s * (x * y + w * z),
             1 - s * (x * x + z * z), s * (y * z - w * x), s * (x * z - w * y), s * (y * z + w * x),
             1 - s * (x * x + y * y)},
            {distance * any(), distance * any(), distance * any()}};
}

inline Vec3 seen_from(const OpenCvPose& pose, const Vec3& p) {
    const double* r = pose.rotation;
    return {r[0] * p.x + r[1] * p.y + r[2] * p.z + pose.translation.x,
            r[3] * p.x + r[4] * p.y + r[5] * p.z + pose.translation.y,
            r[6] * p.x + r[7] * p.y + r[8] * p.z + pose.translation.z};
}

struct Pixel {
    double x, y;
};

/// The direction `angle` off the axis, and `turn` around it.
inline Vec3 direction_at(double angle, double turn) {
    return {std::sin(angle) * std::cos(turn), std::sin(angle) * std::sin(turn), std::cos(angle)};
}

/// The model's formula for a point in the camera's frame, whether or not that is in the field.
inline Pixel formula_pixel(const Calibration& calibration, const Vec3& p) {
    std::array<double, 14> c = {};
    std::copy_n(calibration.distortion.coefficients().begin(),
                calibration.distortion.coefficients().size(), c.begin());
    double x = 0;
    double y = 0;
    if (calibration.is_fisheye()) {
        const double aside = std::hypot(p.x, p.y);
        const double angle = std::atan2(aside, p.z);
        const double s = angle * angle;
        const double bent = angle * (1 + s * (c[0] + s * (c[1] + s * (c[2] + s * c[3]))));
        x = aside > 0 ? bent * p.x / aside : 0;
        y = aside > 0 ? bent * p.y / aside : 0;
    } else {
        const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau_x, tau_y] = c;
        const double a = p.x / p.z;
        const double b = p.y / p.z;
        const double s = a * a + b * b;
        const double scale =
            (1 + s * (k1 + s * (k2 + s * k3))) / (1 + s * (k4 + s * (k5 + s * k6)));
        x = a * scale + 2 * p1 * a * b + p2 * (s + 2 * a * a) + s * (s1 + s * s2);
        y = b * scale + 2 * p2 * a * b + p1 * (s + 2 * b * b) + s * (s3 + s * s4);
        if (tau_x != 0 || tau_y != 0) {
            const double w =
                std::sin(tau_y) * x + std::cos(tau_y) * (std::cos(tau_x) - std::sin(tau_x) * y);
            y = (std::cos(tau_y) * y - std::sin(tau_x) * std::sin(tau_y) * x) / w;
            x = std::cos(tau_x) * x / w;
        }
    }
    const PinholeLens& lens = calibration.lens;
    return {lens.fx * x + lens.skew * y + lens.cx, lens.fy * y + lens.cy};
}

/// How far inside the image a pixel is. Negative outside it.
inline double inset_of(const PinholeLens& lens, const Pixel& p) {
    return std::min({p.x + 0.5, lens.width - 0.5 - p.x, p.y + 0.5, lens.height - 0.5 - p.y});
}

/// The largest of some errors. A NaN, which `std::max` would pass over, counts as infinite.
inline double worst_of(std::initializer_list<double> errors) {
    double worst = 0;
    for (const double error : errors) {
        worst = std::isnan(error) ? HUGE_VAL : std::max(worst, error);
    }
    return worst;
}

struct Imaged {
    float x, y, depth, inv_w;
    std::uint8_t flags;
};

inline std::vector<Imaged> project_each(const CalibratedCamera& camera, const Positions& points) {
    std::vector<Imaged> all(points.size());
    const auto member = [&](auto Imaged::*field) {
        return Strided(&(all.front().*field), all.size(), sizeof(Imaged));
    };
    camera
        .project(points, {member(&Imaged::x), member(&Imaged::y), member(&Imaged::depth),
                          member(&Imaged::inv_w), member(&Imaged::flags)})
        .value();
    return all;
}

inline Positions positions_of(const std::vector<Vec3>& points) {
    return Positions::packed_doubles(&points.front().x, points.size());
}

inline Imaged project_one(const CalibratedCamera& camera, float x, float y, float z) {
    const float point[] = {x, y, z};
    return project_each(camera, Positions::packed(point, 1)).front();
}

} // namespace frusta::test
