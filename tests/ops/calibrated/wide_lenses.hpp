// A calibration of each model beyond OpenCV's two, and those models in double.
#pragma once

#include "ops/calibrated/lenses.hpp"

namespace frusta::test {

// Rounded from calibrations of KITTI-360, TUM-VI, Project Aria and ETH3D.
inline constexpr Calibration kitti_360 = {
    {1336.32, 1335.79, 716.94, 705.76, 0, 1400, 1400},
    Distortion::unified(2.2134, 0.016798, 1.65488, 4.2224e-4, 4.2462e-4)};
inline constexpr Calibration tum_vi_spheres = {{158.29, 158.27, 254.96, 256.89, 0, 512, 512},
                                               Distortion::double_sphere(-0.1721, 0.5931)};
inline constexpr Calibration aria = {
    {610.9, 610.9, 715.1, 716.7, 0, 1408, 1408},
    Distortion::fisheye624({0.406, -0.4899, 0.1745, 1.133, -1.7016, 0.6512, 6.2e-4, 1.9e-5, -1.5e-5,
                            2.6e-4, -6.6e-5, 3.8e-5})};

/// Those, and others that fold in the picture, see far behind, or lie at an end of their ranges.
inline constexpr Calibration wide_lenses[] = {
    kitti_360,
    tum_vi_spheres,
    aria,
    {{241, 241, 318, 238, 0, 640, 480},
     Distortion::fisheye624({-0.0255, 0.0988, -0.0679, 0.0103, 0.002, -0.00052, 1e-3, -2e-3, 1e-3,
                             -2e-4, 5e-4, 1e-4})},
    {{3410, 3409, 3121, 2067, 0, 6048, 4032},
     Distortion::thin_prism_fisheye({0.21, 0.21, -6e-6, 5e-4, -0.16, 0.4, -9e-5, 1e-3})},
    {{200, 200, 320, 240, 0, 640, 480},
     Distortion::thin_prism_fisheye({0.01, -0.02, 0.002, -0.001, 0, 0, 0.003, -0.002})},
    {{255, 254, 320, 240, 0, 640, 480}, Distortion::fov(0.92)},
    {{200, 200, 320, 240, 0, 640, 480}, Distortion::fov(2.1)},
    {{500, 500, 320, 240, 0, 640, 480}, Distortion::fov(0.003)},
    {{500, 500, 320, 240, 0, 640, 480}, Distortion::fov(0)},
    {{300, 310, 640, 360, 0, 1280, 720}, Distortion::division(-0.3)},
    {{600, 600, 640, 360, 0, 1280, 720}, Distortion::division(0.2)},
    {{191.15, 191.13, 254.96, 256.88, 0, 512, 512}, Distortion::extended_unified(0.629, 1.042)},
    {{200, 200, 256, 256, 0, 512, 512}, Distortion::extended_unified(1, 0.8)},
    {{120, 120, 256, 256, 0, 512, 512}, Distortion::extended_unified(0.4, 1.3)},
    {{250, 250, 400, 300, 1.5, 800, 600}, Distortion::unified(0.9, -0.1, 0.002, 0.001, -0.002)},
    {{250, 250, 400, 300, 0, 800, 600}, Distortion::unified(1)},
    {{500, 500, 400, 300, 0, 800, 600}, Distortion::double_sphere(1.3, 0.55)}};

/// A model's point before the focal lengths, whether or not the direction is in its field.
inline Pixel wide_formula(const Distortion& distortion, const Vec3& p) {
    std::array<double, 14> c = {};
    std::ranges::copy(distortion.coefficients(), c.begin());
    const double aside = std::hypot(p.x, p.y);
    const double distance = std::hypot(aside, p.z);
    const double angle = std::atan2(aside, p.z);
    const auto over = [&](double divisor) { return Pixel{p.x / divisor, p.y / divisor}; };
    const auto decentred = [](const Pixel& m, double scale, double p1, double p2) {
        const double s = m.x * m.x + m.y * m.y;
        return Pixel{m.x * scale + 2 * p1 * m.x * m.y + p2 * (s + 2 * m.x * m.x),
                     m.y * scale + 2 * p2 * m.x * m.y + p1 * (s + 2 * m.y * m.y)};
    };
    switch (distortion.model()) {
    case DistortionModel::thin_prism_fisheye: {
        const double s = angle * angle;
        const double scale = 1 + s * (c[0] + s * (c[1] + s * (c[4] + s * c[5])));
        const Pixel m = decentred(over(aside / angle), scale, c[2], c[3]);
        return {m.x + c[6] * s, m.y + c[7] * s};
    }
    case DistortionModel::fisheye624: {
        double radius = angle;
        for (std::size_t i = 0; i < 6; ++i) {
            radius += c[i] * std::pow(angle, static_cast<double>(2 * i + 3));
        }
        const double s = radius * radius;
        const Pixel m = decentred(over(aside / radius), 1, c[7], c[6]);
        return {m.x + s * (c[8] + s * c[9]), m.y + s * (c[10] + s * c[11])};
    }
    case DistortionModel::fov:
        return over(c[0] == 0 ? p.z
                              : aside * c[0] / std::atan2(2 * std::tan(c[0] / 2) * aside, p.z));
    case DistortionModel::division:
        return over((p.z + std::sqrt(p.z * p.z - 4 * c[0] * aside * aside)) / 2);
    case DistortionModel::unified: {
        const Pixel m = over(p.z + c[0] * distance);
        const double s = m.x * m.x + m.y * m.y;
        return decentred(m, 1 + s * (c[1] + s * c[2]), c[3], c[4]);
    }
    case DistortionModel::extended_unified:
        return over(c[0] * std::sqrt(c[1] * aside * aside + p.z * p.z) + (1 - c[0]) * p.z);
    default: {
        const double shifted = c[0] * distance + p.z;
        return over(c[1] * std::hypot(aside, shifted) + (1 - c[1]) * shifted);
    }
    }
}

/// For any model but the spherical ones.
inline Pixel wide_pixel(const Calibration& calibration, const Vec3& p) {
    if (calibration.distortion.model() <= DistortionModel::fisheye) {
        return formula_pixel(calibration, p);
    }
    const Pixel m = wide_formula(calibration.distortion, p);
    const PinholeLens& lens = calibration.lens;
    return {lens.fx * m.x + lens.skew * m.y + lens.cx, lens.fy * m.y + lens.cy};
}

} // namespace frusta::test
