// Cameras of every kind, and what they see of a list of points.
#pragma once

#include "support/backends.hpp"
#include "support/random.hpp"

#include <frusta/calibrated_camera.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace frusta::test {

inline Vec3 moved(const Vec3& from, double times, const Vec3& step) {
    return {from.x + times * step.x, from.y + times * step.y, from.z + times * step.z};
}

inline double size_of(const Vec3& v) {
    return std::hypot(v.x, v.y, v.z);
}

inline Vec3 any_vector(Random& random, double most) {
    return {random.between(-most, most), random.between(-most, most), random.between(-most, most)};
}

struct Seen {
    double x, y, depth;
    bool visible;
};

struct View {
    /// From the camera's frame to a pixel, in double, and whether the point is in the field.
    using Formula = Seen (*)(const Vec3& p);

    std::string name;
    CalibratedCamera camera;
    Formula formula = nullptr; ///< Without one, `project` serves, which has tests of its own.

    Vec3 in_frame(const Vec3& p) const {
        const double* const r = camera.pose().rotation;
        const Vec3& t = camera.pose().translation;
        return {r[0] * p.x + r[1] * p.y + r[2] * p.z + t.x,
                r[3] * p.x + r[4] * p.y + r[5] * p.z + t.y,
                r[6] * p.x + r[7] * p.y + r[8] * p.z + t.z};
    }

    std::vector<Seen> see(const std::vector<Vec3>& points) const {
        const std::size_t n = points.size();
        std::vector<Seen> seen(n);
        if (formula != nullptr) {
            for (std::size_t i = 0; i < n; ++i) {
                Seen& one = seen[i] = formula(in_frame(points[i]));
                one.visible = one.visible && one.x > -0.5 && one.x < camera.lens().width - 0.5 &&
                              one.y > -0.5 && one.y < camera.lens().height - 0.5;
            }
            return seen;
        }
        std::vector<float> x(n);
        std::vector<float> y(n);
        std::vector<float> depth(n);
        std::vector<std::uint8_t> flags(n);
        REQUIRE(camera.project(Positions::interleaved_doubles(&points[0].x, n, sizeof(Vec3)),
                               {.x = x, .y = y, .depth = depth, .flags = flags}));
        for (std::size_t i = 0; i < n; ++i) {
            seen[i] = {x[i], y[i], depth[i], flags[i] == 0};
        }
        return seen;
    }

    /// Mostly in view or near it.
    Vec3 any_point(Random& random) const {
        std::vector<Vec3> points(random.one_in(4) ? 1 : 48);
        for (Vec3& point : points) {
            point = moved(camera.position(), 1, any_vector(random, random.one_in(4) ? 2 : 9));
        }
        const std::vector<Seen> seen = see(points);
        std::size_t i = 0;
        while (i + 1 < points.size() && !seen[i].visible) {
            ++i;
        }
        return points[i];
    }
};

inline Seen by_barrel_formula(const Vec3& p) {
    const double square = (p.x * p.x + p.y * p.y) / (p.z * p.z);
    const double scale = 400 * (1 - 0.28 * square + 0.07 * square * square) / p.z;
    return {320 + scale * p.x, 240 + scale * p.y, p.z, p.z >= 1 && p.z <= 7};
}

/// It folds at 104.6 degrees, well within the image's corners.
inline Seen by_fisheye_formula(const Vec3& p) {
    const double angle = std::atan2(std::hypot(p.x, p.y), p.z);
    const double scale = 230 * angle * (1 - 0.1 * angle * angle) / std::hypot(p.x, p.y);
    return {320 + scale * p.x, 240 + scale * p.y, p.z, 0.3 * angle * angle < 1};
}

inline Seen by_panorama_formula(const Vec3& p) {
    constexpr double scale = 400 / std::numbers::pi;
    return {399.5 + scale * std::atan2(p.x, p.z),
            199.5 + scale * std::atan2(p.y, std::hypot(p.x, p.z)), size_of(p), true};
}

inline const std::vector<View>& every_view() {
    static const std::vector<View> views = [] {
        const auto make = [](double focal, const Distortion& distortion, double z_near = 0,
                             double z_far = 0) {
            return CalibratedCamera::create({.fx = focal,
                                             .fy = focal,
                                             .cx = 320,
                                             .cy = 240,
                                             .width = 640,
                                             .height = 480,
                                             .z_near = z_near,
                                             .z_far = z_far},
                                            distortion)
                .value();
        };
        const CalibratedCamera barrel = make(400, Distortion::opencv({-0.28, 0.07, 0, 0}), 1, 7);
        const CalibratedCamera fisheye = make(230, Distortion::fisheye({-0.1, 0, 0, 0}));
        const CalibratedCamera panorama =
            CalibratedCamera::panorama({.width = 800, .height = 400}).value();
        const CalibratedCamera lidar = CalibratedCamera::range_image({.width = 1024,
                                                                      .height = 64,
                                                                      .min_elevation = -0.43,
                                                                      .max_elevation = 0.05,
                                                                      .z_near = 1,
                                                                      .z_far = 8})
                                           .value();
        const RollingShutter shutter = {{5, 0, 10}, {0.2, 1, 0.4}, 0.03};
        std::vector<View> all = {
            {"barrel", barrel, by_barrel_formula},
            {"fisheye", fisheye, by_fisheye_formula},
            {"panorama", panorama, by_panorama_formula},
            {"pinhole", make(500, {})},
            {"wide pinhole", make(20, {}, 0.5, 6)},
            {"lopsided fold", make(300, Distortion::opencv({-0.3, 0, 0.02, 0.01}))},
            {"off-centre crop", barrel.cropped(400, 30, 200, 120).value()},
            {"limited fisheye", make(170, Distortion::fisheye({0.02, -0.003, 0, 0}), 1.5, 7)},
            {"narrow fisheye", make(450, Distortion::fisheye({0, 0, 0, 0}), 1.5, 7)},
            {"whole fisheye", make(70, Distortion::fisheye({0, 0, 0, 0}))},
            {"thin prism", make(200, Distortion::thin_prism_fisheye(
                                         {0.02, -0.01, 0.003, -0.002, 0, 0, 0.002, 0.001}))},
            {"fov", make(260, Distortion::fov(0.93))},
            {"division", make(300, Distortion::division(-0.4))},
            {"unified", make(520, Distortion::unified(2.2, 0.017, 1.65, 0.0004, 0.0004))},
            {"eucm", make(160, Distortion::extended_unified(0.63, 1.04))},
            {"double sphere", make(130, Distortion::double_sphere(-0.18, 0.59))},
            {"range image", lidar},
            {"front LiDAR", CalibratedCamera::range_image({.width = 400,
                                                           .height = 100,
                                                           .min_elevation = -0.2,
                                                           .max_elevation = 0.2,
                                                           .min_azimuth = -1,
                                                           .max_azimuth = 1})
                                .value()},
            {"padded panorama", panorama.cropped(-50, -40, 900, 300).value()},
            {"flipped fisheye", fisheye.warped({-0.9, 0.3, 540, 0.3, 0.9, -60}, 640, 480).value()},
            {"turned panorama", panorama.warped({0, 1, 0, -1, 0, 799}, 400, 800).value()},
            {"moving barrel", barrel.with_rolling_shutter(shutter).value()},
            {"moving fisheye", fisheye.with_rolling_shutter(shutter).value()},
        };
        Random random(5);
        for (View& view : all) {
            const Vec3 turn = any_vector(random, 2);
            const OpenCvPose pose = pose_from_rodrigues(turn, any_vector(random, 20)).value();
            view.camera = view.camera.with_pose(pose).value();
        }
        return all;
    }();
    return views;
}

/// A box from -1 to 1, or the sphere in it, under a matrix that turns, scales and perhaps shears.
struct Thing {
    static constexpr float unit_box[6] = {-1, -1, -1, 1, 1, 1};
    static constexpr float unit_sphere[4] = {0, 0, 0, 1};

    std::array<float, 12> model; ///< Column by column.

    static Thing any(Random& random, const Vec3& center, double size, bool upright = false) {
        const OpenCvPose turn =
            pose_from_rodrigues(upright ? Vec3{} : any_vector(random, 3), {}).value();
        Thing thing = {};
        for (std::size_t column = 0; column < 3; ++column) {
            const double scale = size * random.between(0.2, 1);
            for (std::size_t row = 0; row < 3; ++row) {
                thing.model[3 * column + row] =
                    static_cast<float>(scale * turn.rotation[3 * row + column]);
            }
        }
        thing.model[1] += !upright && random.one_in(4) ? static_cast<float>(size / 2) : 0;
        thing.model[9] = static_cast<float>(center.x);
        thing.model[10] = static_cast<float>(center.y);
        thing.model[11] = static_cast<float>(center.z);
        return thing;
    }

    Vec3 column(std::size_t i) const { return {model[3 * i], model[3 * i + 1], model[3 * i + 2]}; }
    Vec3 at(const Vec3& p) const {
        return moved(moved(moved(column(3), p.x, column(0)), p.y, column(1)), p.z, column(2));
    }

    /// Points along the edges, on the faces and within. A sphere's are pulled in to fit it.
    std::vector<Vec3> samples(Random& random, std::size_t count, bool round) const {
        std::vector<Vec3> points(count);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 any = any_vector(random, 1.05);
            double p[3] = {any.x, any.y, any.z};
            for (std::size_t k = 0; k < 3; ++k) {
                const bool on_side = (k + i / 4) % 3 < std::min<std::size_t>(i % 4, round ? 1 : 2);
                p[k] = on_side ? std::copysign(1.0, p[k]) : std::clamp(p[k], -1.0, 1.0);
            }
            const Vec3 local = {p[0], p[1], p[2]};
            points[i] = at(moved({}, round ? 1 / std::max(size_of(local), 1.0) : 1, local));
        }
        return points;
    }
};

} // namespace frusta::test
