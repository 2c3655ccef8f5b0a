// Real cameras against OpenCV, with published calibrations and seeded random ones.
#include "ops/calibrated/round_trips.hpp"
#include "support/backends.hpp"

#include <frusta/calibrated_rays.hpp>

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace frusta::test {
namespace {

constexpr double pixel_tolerance = 0.002;

std::vector<Calibration> calibrations(std::size_t random_ones) {
    std::vector all = {euroc, kitti_raw, tum_vi};
    Random random(10);
    for (std::size_t i = 0; i < repetitions(random_ones); ++i) {
        all.push_back(random_calibration(random));
    }
    return all;
}

cv::Matx33d intrinsics_of(const PinholeLens& lens) {
    return {lens.fx, 0, lens.cx, 0, lens.fy, lens.cy, 0, 0, 1};
}

std::vector<double> coefficients_of(const Calibration& calibration) {
    const std::span<const double> values = calibration.distortion.coefficients();
    return {values.begin(), values.end()};
}

std::vector<cv::Point2d> opencv_pixels(const Calibration& calibration,
                                       const std::vector<cv::Point3f>& points,
                                       const cv::Vec3d& rvec = {}, const cv::Vec3d& tvec = {}) {
    const std::vector<cv::Point3d> wide(points.begin(), points.end());
    std::vector<cv::Point2d> pixels;
    if (calibration.is_fisheye()) {
        cv::fisheye::projectPoints(wide, pixels, rvec, tvec, intrinsics_of(calibration.lens),
                                   coefficients_of(calibration));
    } else {
        cv::projectPoints(wide, rvec, tvec, intrinsics_of(calibration.lens),
                          coefficients_of(calibration), pixels);
    }
    return pixels;
}

/// The largest distance between two sets of pixels. A NaN counts as far.
class WorstMiss {
public:
    void add(double x, double y, const cv::Point2d& expected) {
        const double miss = std::hypot(x - expected.x, y - expected.y);
        worst_ = std::max(worst_, std::isnan(miss) ? 1e9 : miss);
        ++count_;
    }
    void check() const {
        CHECK(count_ > 100);
        CHECK(worst_ < pixel_tolerance);
    }

private:
    double worst_ = 0;
    std::size_t count_ = 0;
};

TEST_CASE("visible points have the pixels of projectPoints") {
    Random random(11);
    const auto any_vector = [&](double size) {
        return Vec3{random.between(-size, size), random.between(-size, size),
                    random.between(-size, size)};
    };
    WorstMiss miss;
    for (const Calibration& calibration : calibrations(100)) {
        const Vec3 rvec = any_vector(2);
        const Vec3 tvec = any_vector(5);
        std::vector<cv::Point3f> points(500);
        for (cv::Point3f& p : points) {
            p = {30 * random.signed_unit(), 30 * random.signed_unit(), 30 * random.signed_unit()};
        }
        const auto expected =
            opencv_pixels(calibration, points, {rvec.x, rvec.y, rvec.z}, {tvec.x, tvec.y, tvec.z});
        const CalibratedCamera camera = calibration.camera({}, *pose_from_rodrigues(rvec, tvec));
        on_every_backend([&](const Options& options) {
            const auto imaged = project_each(*camera.with_options(options),
                                             Positions::packed(&points[0].x, points.size()));
            for (std::size_t i = 0; i < points.size(); ++i) {
                // OpenCV's fisheye stops at 180 degrees.
                if (imaged[i].flags == 0 && imaged[i].depth > 0) {
                    miss.add(imaged[i].x, imaged[i].y, expected[i]);
                }
            }
        });
    }
    miss.check();
}

TEST_CASE("projectPoints takes each ray back to its pixel, out to the corners") {
    WorstMiss miss;
    for (const Calibration& calibration : calibrations(100)) {
        std::vector<cv::Point2f> pixels;
        for (int row = 0; row <= 8; ++row) {
            for (int column = 0; column <= 8; ++column) {
                pixels.emplace_back(static_cast<float>(calibration.lens.width * column / 8 - 0.5),
                                    static_cast<float>(calibration.lens.height * row / 8 - 0.5));
            }
        }
        std::vector<cv::Point3f> rays(pixels.size());
        pixel_rays(calibration.camera(), PixelList::packed(&pixels[0].x, pixels.size()),
                   Points::packed(&rays[0].x, rays.size()))
            .value();
        const auto back = opencv_pixels(calibration, rays);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            if (rays[i].z > 0) {
                miss.add(pixels[i].x, pixels[i].y, back[i]);
            }
        }
    }
    miss.check();
}

/// What `calibrateCamera`'s rational model makes of noisy views of a board through `truth`.
Calibration fitted_to(const Calibration& truth, Random& random) {
    std::vector<cv::Point3f> board;
    for (const float y : {-0.3f, -0.15f, 0.0f, 0.15f, 0.3f}) {
        for (const float x : {-0.4f, -0.24f, -0.08f, 0.08f, 0.24f, 0.4f}) {
            board.emplace_back(x, y, 0.0f);
        }
    }
    std::vector<std::vector<cv::Point3f>> points;
    std::vector<std::vector<cv::Point2f>> pixels;
    for (const double y : {-0.1, 0.0, 0.1}) {
        for (const double x : {-0.3, 0.3}) {
            const cv::Vec3d turn = {random.between(-0.5, 0.5), random.between(-0.5, 0.5),
                                    random.between(-0.5, 0.5)};
            points.push_back(board);
            pixels.emplace_back();
            for (const cv::Point2d& p : opencv_pixels(truth, board, turn, {x, y, 1.2})) {
                pixels.back().emplace_back(static_cast<float>(p.x + random.between(-0.05, 0.05)),
                                           static_cast<float>(p.y + random.between(-0.05, 0.05)));
            }
        }
    }
    cv::Mat_<double> k;
    std::vector<double> coefficients;
    CHECK(cv::calibrateCamera(points, pixels, {1280, 720}, k, coefficients, cv::noArray(),
                              cv::noArray(), cv::CALIB_RATIONAL_MODEL | cv::CALIB_USE_LU) < 0.3);
    coefficients.resize(8);
    return {{k(0, 0), k(1, 1), k(0, 2), k(1, 2), 0, 1280, 720}, Distortion::opencv(coefficients)};
}

TEST_CASE("a rational fit by calibrateCamera loses only its ring") {
    constexpr double reach = 0.85;
    Random random(12);
    std::size_t with_pole = 0;
    for (int trial = 0; trial < 30; ++trial) {
        const Distortion truth =
            Distortion::opencv({random.between(-0.25, 0.1), random.between(0.04, 0.08),
                                random.between(-1e-3, 1e-3), random.between(-1e-3, 1e-3)});
        const Calibration real = {{800, 800, 639.5, 359.5, 0, 1280, 720}, truth};
        const Calibration fit = fitted_to(real, random);
        // The views leave the corners out, and some fits are poor there.
        int poor = 0;
        for (int step = 1; step <= 400; ++step) {
            const Vec3 p = {reach * step / 400, 0, 1};
            poor += std::abs(formula_pixel(fit, p).x - formula_pixel(real, p).x) > 5 ? 1 : 0;
        }
        if (poor > 4) {
            continue;
        }
        const std::span<const double> k = fit.distortion.coefficients();
        constexpr double s = reach * reach;
        with_pole += 1 + s * (k[5] + s * (k[6] + s * k[7])) < 0 ? 1 : 0;

        INFO(trial);
        const RoundTrips trips(fit, reach);
        CHECK(trips.lost_points < 0.02);
        CHECK(trips.lost_pixels < 0.02);
        CHECK(trips.astray == 0);
    }
    CHECK(with_pole > 0);
}

/// A rectified camera: turned a little, and with no distortion.
struct Rectified {
    static constexpr int width = 48;
    static constexpr int height = 32;

    PinholeLens lens = {50, 50, 23.5, 15.5, 0, width, height};
    OpenCvPose pose = *pose_from_rodrigues({0.02, -0.05, 0.1}, {});
    CalibratedCamera camera = *CalibratedCamera::create(lens, {}, pose);
    cv::Matx33d rotation = cv::Matx33d(pose.rotation);
};

TEST_CASE("maps are those of initUndistortRectifyMap") {
    const Rectified target;
    const cv::Size size(Rectified::width, Rectified::height);
    WorstMiss miss;
    for (const Calibration& source : calibrations(30)) {
        cv::Mat_<float> expected_x;
        cv::Mat_<float> expected_y;
        const auto fill = [&](auto init_maps) {
            init_maps(intrinsics_of(source.lens), coefficients_of(source), target.rotation,
                      intrinsics_of(target.lens), size, CV_32FC1, expected_x, expected_y);
        };
        if (source.is_fisheye()) {
            fill(cv::fisheye::initUndistortRectifyMap);
        } else {
            fill(cv::initUndistortRectifyMap);
        }
        cv::Mat_<cv::Point2f> maps(size);
        remap_maps(source.camera(), target.camera, MappedPixels::packed(&maps(0).x, maps.total()))
            .value();
        for (int i = 0; i < size.area(); ++i) {
            miss.add(maps(i).x, maps(i).y, {expected_x(i), expected_y(i)});
        }
    }
    miss.check();
}

TEST_CASE("mapped pixels are those of undistortPoints, once that has converged") {
    const Rectified target;
    std::vector<cv::Point2f> pixels;
    pixels.reserve(200);
    for (int i = 0; i < 200; ++i) {
        pixels.emplace_back(static_cast<float>(40 + 3 * i), static_cast<float>(440 - 2 * i));
    }
    std::vector<cv::Point2f> expected;
    cv::undistortPoints(pixels, expected, intrinsics_of(euroc.lens), coefficients_of(euroc),
                        target.rotation, intrinsics_of(target.lens),
                        {cv::TermCriteria::COUNT, 200, 0});
    map_pixels(euroc.camera(), target.camera, PixelList::packed(&pixels[0].x, pixels.size()),
               MappedPixels::packed(&pixels[0].x, pixels.size()))
        .value();
    WorstMiss miss;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        miss.add(pixels[i].x, pixels[i].y, expected[i]);
    }
    miss.check();
}

TEST_CASE("a resized camera sees a spot where cv::resize puts it") {
    cv::Mat_<float> image(480, 752, 0.0f);
    image(cv::Rect(600, 100, 4, 4)) = 1;
    cv::resize(image, image, {188, 120}, 0, 0, cv::INTER_AREA);
    cv::Point spot;
    cv::minMaxLoc(image, nullptr, nullptr, nullptr, &spot);

    float pixel[] = {601.5f, 101.5f};
    map_pixels(euroc.camera(), *euroc.camera().resized(188, 120), PixelList::packed(pixel, 1),
               MappedPixels::packed(pixel, 1))
        .value();
    CHECK(pixel[0] == close_to(spot.x));
    CHECK(pixel[1] == close_to(spot.y));
}

} // namespace
} // namespace frusta::test
