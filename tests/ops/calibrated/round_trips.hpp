// How much of its picture a lens loses, from points to pixels and from pixels to points.
#pragma once

#include "ops/calibrated/lenses.hpp"

#include <frusta/calibrated_rays.hpp>

namespace frusta::test {

struct RoundTrips {
    double lost_points = 0; ///< The share of those that the formula puts in the picture.
    double lost_pixels = 0; ///< The share of the picture that has no ray.
    /// Results that are not the formula's, and points that come back from another's ray.
    std::size_t astray = 0;

    /// Of points and pixels up to the tangent `reach` off the axis.
    RoundTrips(const Calibration& calibration, double reach) {
        constexpr std::size_t count = 4000;
        const PinholeLens& lens = calibration.lens;
        const CalibratedCamera camera = calibration.camera();
        Random random(14);
        std::vector<Vec3> points;
        std::vector<Vec3> pixels;
        while (points.size() < count) {
            const Vec3 p = {random.between(-reach, reach), random.between(-reach, reach), 1};
            if (std::hypot(p.x, p.y) < reach && inset_of(lens, formula_pixel(calibration, p)) > 1) {
                points.push_back(p);
                const Pixel near_it = formula_pixel(calibration, p);
                pixels.push_back({near_it.x + random.between(-20, 20), near_it.y, 1});
            }
        }
        const auto misses = [&](const Vec3& point, double x, double y) {
            const Pixel exact = formula_pixel(calibration, point);
            return std::hypot(exact.x - x, exact.y - y) > 0.5;
        };
        const auto unprojected = [&](double x, double y) {
            float p[] = {static_cast<float>(x), static_cast<float>(y), 1};
            unproject(camera, Positions::packed(p, 1), Points::packed(p, 1)).value();
            return Vec3{p[0], p[1], p[2]};
        };
        const std::vector<Imaged> imaged = project_each(camera, positions_of(points));
        for (std::size_t i = 0; i < count; ++i) {
            if (imaged[i].flags != 0) {
                lost_points += 1.0 / count;
            } else {
                const Vec3 back = unprojected(imaged[i].x, imaged[i].y);
                astray += misses(points[i], imaged[i].x, imaged[i].y) ? 1 : 0;
                astray += std::hypot(back.x - points[i].x, back.y - points[i].y) > 1e-3 ? 1 : 0;
            }
            const Vec3 found = unprojected(pixels[i].x, pixels[i].y);
            lost_pixels += std::isnan(found.x) ? 1.0 / count : 0;
            astray += misses(found, pixels[i].x, pixels[i].y) ? 1 : 0;
        }
    }
};

} // namespace frusta::test
