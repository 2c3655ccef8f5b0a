// The rows of a real camera.
#include "compare/family.hpp"
#include "peers/calibrated/job.hpp"
#include "support/lidar.hpp"
#include "support/real_cameras.hpp"
#include "support/scene.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/depth_unprojector.hpp>
#include <frusta/screen_store.hpp>

#if defined(BENCH_HAS_OPENCV)
#include <opencv2/calib3d.hpp>
#endif

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

PeerIntrinsics intrinsics_of(const frusta::PinholeLens& lens) {
    return {static_cast<float>(lens.fx), static_cast<float>(lens.fy), static_cast<float>(lens.cx),
            static_cast<float>(lens.cy)};
}

void narrow_pose(const frusta::OpenCvPose& pose, float (&rows)[3][4]) {
    const double moved[] = {pose.translation.x, pose.translation.y, pose.translation.z};
    for (std::size_t i = 0; i < 12; ++i) {
        rows[i / 4][i % 4] =
            static_cast<float>(i % 4 == 3 ? moved[i / 4] : pose.rotation[i / 4 * 3 + i % 4]);
    }
}

/// The squared tangent at the farthest corner of the image, and a little more.
float cone_around_image(const frusta::CalibratedCamera& camera) {
    const auto right = static_cast<float>(camera.lens().width);
    const auto bottom = static_cast<float>(camera.lens().height);
    float corners[4][3] = {{-1, -1, 1}, {right, -1, 1}, {-1, bottom, 1}, {right, bottom, 1}};
    unproject(camera.with_pose({}).value(), frusta::Positions::packed(corners[0], 4),
              frusta::Points::packed(corners[0], 4))
        .value();
    float widest = 0;
    for (const auto& p : corners) {
        widest = std::max(widest, p[0] * p[0] + p[1] * p[1]);
    }
    return 1.01f * widest;
}

/// The sweep through one lens. Its right answers are those of the scalar backend's `project`, which
/// the tests hold to OpenCV, and with which no rival shares any code.
class LensSweep {
public:
    LensSweep(const Trial& trial, const frusta::Distortion& distortion)
        : camera(make_real_camera(distortion, trial.options())),
          sweep(make_lidar_sweep(trial.effort() == Effort::check ? 20'001 : lidar_sweep_points)),
          count(sweep.size()), points_(interleave(sweep, 4)), x_(count, Use::output),
          y_(count, Use::output), depth_(count, Use::output), index_(count, Use::output),
          right_(frusta::ScreenStore::create(count).value()) {
        camera.with_options({frusta::Backend::scalar})->project(sweep, right_).value();
    }

    Outputs outputs() const {
        return {count, [this] { std::ranges::fill(index_, ~0U); },
                [this](std::size_t written) { judge(written); }};
    }

    Contender subject() const {
        return contender("frusta", Role::subject, outputs(), [this] {
            const auto in = frusta::Positions::interleaved(points_.data(), count, 16);
            return project_visible(camera, in, {x_, y_, depth_, {}, index_}).value();
        });
    }

    DistortedJob job(LensTerms terms) const {
        const frusta::PinholeLens& lens = camera.lens();
        DistortedJob job = {terms,
                            {},
                            intrinsics_of(lens),
                            static_cast<float>(lens.width),
                            static_cast<float>(lens.height),
                            {},
                            {},
                            cone_around_image(camera),
                            points_.data(),
                            count,
                            x_.data(),
                            y_.data(),
                            depth_.data(),
                            index_.data()};
        narrow_pose(camera.pose(), job.pose);
        std::ranges::transform(camera.distortion().coefficients(), job.k,
                               [](double value) { return static_cast<float>(value); });
        const float about_x = job.k[12];
        const float about_y = job.k[13];
        job.tilt[0][0] = std::cos(about_x);
        job.tilt[1][0] = -std::sin(about_x) * std::sin(about_y);
        job.tilt[1][1] = std::cos(about_y);
        job.tilt[2][0] = std::sin(about_y);
        job.tilt[2][1] = -std::cos(about_y) * std::sin(about_x);
        job.tilt[2][2] = std::cos(about_y) * std::cos(about_x);
        return job;
    }

    bool is_visible(std::size_t i) const { return right_.flags()[i] == 0; }

    void check_pixel(std::size_t i, float x, float y) const {
        if (!(std::hypot(x - right_.x()[i], y - right_.y()[i]) < tolerance)) {
            throw std::runtime_error("a wrong pixel for point " + std::to_string(i));
        }
    }

    const frusta::CalibratedCamera camera;
    const frusta::VertexStore sweep;
    const std::size_t count;

private:
    static constexpr double tolerance = 0.01;

    void judge(std::size_t written) const {
        const frusta::PinholeLens& lens = camera.lens();
        std::size_t next = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const double x = right_.x()[i] + 0.5;
            const double y = right_.y()[i] + 0.5;
            const bool on_edge =
                std::abs(std::min({x, y, lens.width - x, lens.height - y})) < tolerance;
            const bool kept = next < written && index_[next] == i;
            if ((kept != is_visible(i) && !on_edge) ||
                (kept && !(std::abs(depth_[next] - right_.depth()[i]) < 1e-3))) {
                throw std::runtime_error("a wrong answer for point " + std::to_string(i));
            }
            if (kept) {
                check_pixel(i, x_[next], y_[next]);
                ++next;
            }
        }
        if (next != written || written == 0) {
            throw std::runtime_error("a wrong number of points");
        }
    }

    Buffer<float> points_, x_, y_, depth_;
    Buffer<std::uint32_t> index_;
    frusta::ScreenStore right_;
};

/// Calls `race(sweep, terms)` for the rivals of each lens model.
template <class Race>
void for_each_lens_model(Trial& trial, Race race) {
    const auto run = [&](const char* name, LensTerms terms, const frusta::Distortion& distortion) {
        const LensSweep sweep(trial, distortion);
        std::vector all = {sweep.subject()};
        race(all, sweep, terms);
        trial.run(lidar_sweep_points, all, name);
    };
    run("no distortion", LensTerms::none, {});
    run("5 coefficients", LensTerms::five, opencv_distortion(5));
    run("8 coefficients", LensTerms::eight, opencv_distortion(8));
    run("14 coefficients", LensTerms::fourteen, opencv_distortion(14));
    run("fisheye", LensTerms::fisheye, fisheye_distortion());
}

void distorted_loop(Trial& trial) {
    for_each_lens_model(trial, [&](auto& all, const LensSweep& sweep, LensTerms terms) {
        trial.add_peers(all, sweep.outputs(), sweep.job(terms));
    });
}

#if defined(BENCH_HAS_OPENCV)
/// OpenCV gets the packed points that it needs, and is not charged for picking the visible ones.
Contender opencv_contender(const LensSweep& sweep) {
    const Buffer<float> packed = interleave(sweep.sweep, 3);
    const int count = static_cast<int>(sweep.count);
    const cv::Mat pixels(count, 1, CV_32FC2);
    const frusta::PinholeLens& lens = sweep.camera.lens();
    const cv::Matx33d intrinsics(lens.fx, 0, lens.cx, 0, lens.fy, lens.cy, 0, 0, 1);
    const frusta::OpenCvPose& pose = sweep.camera.pose();
    cv::Vec3d rvec;
    cv::Rodrigues(cv::Matx33d(pose.rotation), rvec);
    const cv::Vec3d tvec(pose.translation.x, pose.translation.y, pose.translation.z);
    const frusta::Distortion& distortion = sweep.camera.distortion();
    const std::vector<double> k(distortion.coefficients().begin(), distortion.coefficients().end());
    const bool fisheye = distortion.model() == frusta::DistortionModel::fisheye;

    const auto judge = [&sweep, pixels](std::size_t) {
        for (std::size_t i = 0; i < sweep.count; ++i) {
            if (sweep.is_visible(i)) {
                const cv::Point2f pixel = pixels.at<cv::Point2f>(static_cast<int>(i));
                sweep.check_pixel(i, pixel.x, pixel.y);
            }
        }
    };
    const Outputs outputs = {sweep.count, [pixels] { cv::Mat(pixels).setTo(-1); }, judge};
    return contender("OpenCV", Role::baseline, outputs, [=] {
        const cv::Mat points(count, 1, CV_32FC3, packed.data());
        cv::Mat out = pixels;
        if (fisheye) {
            cv::fisheye::projectPoints(points, out, rvec, tvec, intrinsics, k);
        } else {
            cv::projectPoints(points, rvec, tvec, intrinsics, k, out);
        }
        return out.total();
    });
}

void distorted(Trial& trial) {
    for_each_lens_model(trial, [](auto& all, const LensSweep& sweep, LensTerms) {
        all.push_back(opencv_contender(sweep));
    });
}

const RowFamily opencv_rows(70, {{"distorted", "the sweep through each lens model, against OpenCV",
                                  distorted, 12, 40, Role::baseline}});
#endif

void check_lifted(const DepthImageJob& job) {
    const std::size_t count = job.width * job.height;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / job.width;
        const double z = double{job.scale} * job.depths[i];
        const double x =
            z * (static_cast<double>(i % job.width) - job.intrinsics.cx) / job.intrinsics.fx;
        const double y = z * (static_cast<double>(row) - job.intrinsics.cy) / job.intrinsics.fy;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float* m = job.to_world[axis];
            const float got = job.out[job.packed ? 3 * i + axis : axis * count + i];
            const double expected = m[0] * x + m[1] * y + m[2] * z + m[3];
            if (!(z == 0 ? std::isnan(got) : std::abs(got - expected) < 1e-4)) {
                throw std::runtime_error("a wrong point for pixel " + std::to_string(i));
            }
        }
    }
}

void depth_image_case(Trial& trial, bool posed, bool packed, const char* name) {
    constexpr std::size_t width = 848;
    constexpr std::size_t full_height = 480;
    const std::size_t height = trial.effort() == Effort::check ? 3 : full_height;
    const std::size_t count = width * height;
    const frusta::PinholeLens lens = {
        421.3, 421.3, 423.1, 238.6, 0, width, static_cast<double>(height)};
    const frusta::OpenCvPose pose = posed ? make_real_camera({}, {}).pose() : frusta::OpenCvPose{};
    const auto camera = frusta::CalibratedCamera::create(lens, {}, pose, trial.options()).value();
    const Buffer<std::uint16_t> depths = make_depths(count);
    const Buffer<float> out(3 * count, Use::output);

    DepthImageJob job = {
        intrinsics_of(lens), posed, {}, depths.data(), width, height, 0.001f, packed, out.data()};
    frusta::OpenCvPose to_world = {{}, camera.position()};
    for (std::size_t i = 0; i < 9; ++i) {
        to_world.rotation[i] = pose.rotation[i % 3 * 3 + i / 3];
    }
    narrow_pose(to_world, job.to_world);

    const Outputs outputs = {count, [&] { std::ranges::fill(out, 1e9f); },
                             [&](std::size_t) { check_lifted(job); }};
    const auto unprojector = frusta::DepthUnprojector::create(camera).value();
    const auto image = frusta::SensorDepth::of_uint16(depths.data(), width, height, 0.001);
    const frusta::Points points =
        packed ? frusta::Points::packed(out.data(), count)
               : frusta::Points{out.first(count), out.subspan(count, count), out.last(count)};
    std::vector all = {contender("frusta", Role::subject, outputs, [&] {
        unprojector.unproject(image, points).value();
        return count;
    })};
    trial.add_peers(all, outputs, job);
    trial.run(width * full_height, all, name);
}

void depth_image(Trial& trial) {
    depth_image_case(trial, false, true, "packed");
    depth_image_case(trial, false, false, "planar");
    depth_image_case(trial, true, true, "packed, with a pose");
}

const RowFamily calibrated_rows(
    71, {{"distorted-loop", "the sweep through each lens model", distorted_loop, 0.95, 2},
         {"depth-image", "848 by 480 16-bit depths to points", depth_image, 0.9, 1.2}});

} // namespace
} // namespace bench
