// The field of a lens and the error bound, against the models' formulas in double.
#include "ops/calibrated/lenses.hpp"
#include "support/backends.hpp"

#include <numbers>

namespace frusta::test {
namespace {

constexpr double pi = std::numbers::pi;

/// A way outward from the axis, in small steps of angle.
struct Spoke {
    static constexpr std::size_t steps = 600;

    std::vector<Vec3> points;
    std::size_t first_fold = steps;

    /// The lens is one-to-one for as long as a small triangle keeps its winding on the image, and
    /// does not leap across the centre as it does at a pole.
    Spoke(const Calibration& calibration, double turn) {
        const Pixel center = {calibration.lens.cx, calibration.lens.cy};
        const double last = calibration.is_fisheye() ? pi - 0.01 : pi / 2 - 0.01;
        Pixel before = center;
        for (std::size_t i = 0; i < steps; ++i) {
            const double angle = last * static_cast<double>(i + 1) / steps;
            points.push_back(direction_at(angle, turn));
            if (first_fold != steps) {
                continue;
            }
            const Pixel p = formula_pixel(calibration, points.back());
            const Pixel out = formula_pixel(calibration, direction_at(angle + 1e-7, turn));
            const Pixel round = formula_pixel(calibration, direction_at(angle, turn + 1e-7));
            const double winding =
                (out.x - p.x) * (round.y - p.y) - (out.y - p.y) * (round.x - p.x);
            const double kept_side =
                (p.x - center.x) * (before.x - center.x) + (p.y - center.y) * (before.y - center.y);
            if (winding <= 0 || kept_side < 0) {
                first_fold = i;
            }
            before = p;
        }
    }
};

struct FieldTally {
    std::size_t seen = 0;
    std::size_t lost = 0;          ///< In the field and the image, but not visible.
    std::size_t ghosts = 0;        ///< Outside the field, but visible.
    std::size_t folded_in = 0;     ///< Outside the field, and in the image by the formula.
    std::size_t disagreements = 0; ///< Between `project` and `count_visible`.

    void add(const Calibration& calibration, std::size_t spokes) {
        const CalibratedCamera camera = calibration.camera();
        for (std::size_t k = 0; k < spokes; ++k) {
            const Spoke spoke(calibration, 2 * pi * (static_cast<double>(k) + 0.3) /
                                               static_cast<double>(spokes));
            const std::vector<Imaged> imaged = project_each(camera, positions_of(spoke.points));
            std::size_t visible = 0;
            for (std::size_t i = 0; i < Spoke::steps; ++i) {
                const bool is_visible = imaged[i].flags == 0;
                const bool in_image =
                    inset_of(calibration.lens, formula_pixel(calibration, spoke.points[i])) > 0.01;
                visible += is_visible ? 1 : 0;
                lost += i + 1 < spoke.first_fold && in_image && !is_visible ? 1 : 0;
                ghosts += i > spoke.first_fold && is_visible ? 1 : 0;
                folded_in += i > spoke.first_fold && in_image ? 1 : 0;
            }
            seen += visible;
            disagreements += *count_visible(camera, positions_of(spoke.points)) != visible ? 1 : 0;
        }
    }

    void check() const {
        CHECK(seen > 0);
        CHECK(folded_in > 0);
        CHECK(lost == 0);
        CHECK(ghosts == 0);
        CHECK(disagreements == 0);
    }
};

/// With an image so wide that the folds are in it.
void check_field(const Distortion& distortion) {
    FieldTally tally;
    tally.add({{100, 100, 1000, 1000, 0, 2000, 2000}, distortion}, 48);
    tally.check();
}

TEST_CASE("the field ends at a fold") {
    check_field(kitti_raw.distortion);
    check_field(Distortion::opencv({-0.5, 0.09, 0, 0})); // It turns outward again.
    check_field(Distortion::fisheye({0.02, -0.01, -0.004, 0.0001}));
}

TEST_CASE("the field ends at a pole") {
    check_field(Distortion::opencv({0, 0, 0, 0, 0, -0.5, 0, 0}));
    check_field(Distortion::opencv({0.1, 0, 0.001, 0, 0, -1.5, 0.5, 0})); // Two of them.
}

TEST_CASE("tangential, prism and tilt terms move the field's edge with the direction") {
    check_field(Distortion::opencv({-0.3, 0, 0.03, -0.02}));
    check_field(Distortion::opencv({0, 0, 0.08, 0.05}));
    check_field(Distortion::opencv({-0.2, 0, 0, 0, 0, 0, 0, 0, 0.04, -0.01, 0.02, 0.005}));
    check_field(Distortion::opencv({-0.02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.3, -0.4}));
}

TEST_CASE("a fold on one side hides what is behind it, and nothing on the other") {
    const Distortion lopsided = Distortion::opencv({-0.5, 0.115, 0.02, 0.01});
    check_field(lopsided);
    const CalibratedCamera camera =
        *CalibratedCamera::create({100, 100, 1000, 1000, 0, 2000, 2000}, lopsided);
    CHECK(project_one(camera, 1, 2, 1).flags == 0);
    CHECK(project_one(camera, -1, -2, 1).flags == flag::behind);
}

TEST_CASE("random lenses lose no point and show no ghost") {
    Random random(4);
    FieldTally tally;
    for (std::size_t trial = 0; trial < repetitions(120); ++trial) {
        tally.add(random_calibration(random, random.pick({1.0, 1.0, 10.0})), 12);
    }
    tally.check();
}

/// How far the pixel moves for each radian that the point moves, at most.
double magnification_at(const Calibration& calibration, const Vec3& p, double distance) {
    const Pixel here = formula_pixel(calibration, p);
    const double h = 1e-7 * distance;
    double sum = 0;
    for (const Vec3& q :
         {Vec3{p.x + h, p.y, p.z}, Vec3{p.x, p.y + h, p.z}, Vec3{p.x, p.y, p.z + h}}) {
        const Pixel there = formula_pixel(calibration, q);
        sum += std::pow(std::hypot(there.x - here.x, there.y - here.y) * 1e7, 2);
    }
    return std::sqrt(sum);
}

/// The guarantee's C: the focal length times the radial terms, taken without their signs.
double uncancelled_size(const Calibration& calibration, const Vec3& p) {
    const std::span<const double> given = calibration.distortion.coefficients();
    const auto k = [&](std::size_t i) { return i < given.size() ? given[i] : 0; };
    const double aside = std::hypot(p.x, p.y);
    const double r = calibration.is_fisheye() ? std::atan2(aside, p.z) : aside / p.z;
    const double s = r * r;
    const auto sum = [&](double a, double b, double c, double d = 0) {
        return s * (std::abs(a) + s * (std::abs(b) + s * (std::abs(c) + s * std::abs(d))));
    };
    if (calibration.is_fisheye()) {
        return calibration.lens.fx * r * (1 + sum(k(0), k(1), k(2), k(3)));
    }
    const double divisor = 1 + s * (k(5) + s * (k(6) + s * k(7)));
    return calibration.lens.fx * r * (1 + sum(k(0), k(1), k(4)) + sum(k(5), k(6), k(7))) / divisor;
}

TEST_CASE("pixels and depths keep the error bound") {
    on_every_backend([](const Options& options) {
        Random random(5);
        double worst_pixel = 0;
        double worst_depth = 0;
        for (std::size_t trial = 0; trial < repetitions(60); ++trial) {
            const Calibration calibration = random_calibration(random);
            const OpenCvPose pose = random_pose(random, random.pick({0.0, 3.0, 1000.0}));
            const CalibratedCamera camera = calibration.camera(options, pose);
            std::vector<float> floats;
            for (int i = 0; i < 400; ++i) {
                const Vec3& eye = camera.position();
                for (const double center : {eye.x, eye.y, eye.z}) {
                    floats.push_back(static_cast<float>(center + random.between(-20, 20)));
                }
            }
            const auto imaged = project_each(camera, Positions::packed(floats.data(), 400));
            for (std::size_t i = 0; i < imaged.size(); ++i) {
                if (imaged[i].flags != 0) {
                    continue;
                }
                const Vec3 p =
                    seen_from(pose, {floats[3 * i], floats[3 * i + 1], floats[3 * i + 2]});
                const double distance = std::hypot(p.x, p.y, p.z);
                const Pixel exact = formula_pixel(calibration, p);
                const double bound = 0x1p-21 * (magnification_at(calibration, p, distance) +
                                                uncancelled_size(calibration, p) + 1280);
                worst_pixel = worst_of({worst_pixel, std::abs(imaged[i].x - exact.x) / bound,
                                        std::abs(imaged[i].y - exact.y) / bound});
                worst_depth =
                    worst_of({worst_depth, std::abs(imaged[i].depth - p.z) / (0x1p-21 * distance)});
            }
        }
        CHECK(worst_pixel > 0);
        CHECK(worst_pixel <= 1);
        CHECK(worst_depth <= 1);
    });
}

} // namespace
} // namespace frusta::test
