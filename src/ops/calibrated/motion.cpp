#include "ops/calibrated/motion.hpp"

#include "base/checks.hpp"
#include "camera/distortion.hpp"
#include "exec/load_stage.hpp"
#include "kernels/calibrated/table.hpp"
#include "math/vec3_math.hpp"

namespace frusta::detail {
namespace {

/// From the middle of the image to its first or its last instant.
double half_readout(const RollingShutter& shutter) {
    return (std::abs(shutter.readout_time) + std::abs(shutter.readout_time_across)) / 2;
}

double longest_time(const RollingShutter& shutter) {
    return std::abs(shutter.center_time) + half_readout(shutter);
}

MotionBound exact_bound(const RollingShutter& shutter) {
    const double time = longest_time(shutter);
    return {portable_length(time * shutter.angular_velocity),
            portable_length(time * shutter.velocity)};
}

PixelPhases phases_of(const CalibratedCamera& camera) {
    const RollingShutter& shutter = camera.rolling_shutter();
    const PinholeLens& lens = camera.lens();
    const double half = half_readout(shutter);
    if (half == 0) {
        return {};
    }
    const double across = shutter.readout_time_across / half;
    const double down = shutter.readout_time / half;
    const auto per_pixel = [](double change, double side) {
        return change / std::max(side, 0x1p-20);
    };
    const double per_x = per_pixel(across, lens.width);
    const double per_y = per_pixel(down, lens.height);
    return {static_cast<float>(per_x), static_cast<float>(per_y),
            static_cast<float>(-(across + down) / 2 - (per_x + per_y) * image_edge(lens))};
}

/// `sign` is 1 for the camera's own motion, and -1 for what that does to a point. The unit of time
/// is the longest time, so that floats hold every number, whatever the caller's unit is.
Drift drift_of(const RollingShutter& shutter, Moved moved, double sign) {
    const double unit = longest_time(shutter);
    Drift drift = {};
    drift.middle = static_cast<float>(shutter.center_time / unit);
    drift.half = static_cast<float>(half_readout(shutter) / unit);
    const auto narrow = [&](const Vec3& rate, float* to) {
        to[0] = static_cast<float>(sign * unit * rate.x);
        to[1] = static_cast<float>(sign * unit * rate.y);
        to[2] = static_cast<float>(sign * unit * rate.z);
    };
    narrow(shutter.angular_velocity, drift.spin);
    if (moved == Moved::points) {
        narrow(shutter.velocity, sign < 0 ? drift.before : drift.after);
    }
    return drift;
}

} // namespace

MotionBound motion_bound(const CalibratedCamera& camera) noexcept {
    if (!camera.moves()) {
        return {};
    }
    constexpr double rounding = 0x1p-18;
    const MotionBound bound = exact_bound(camera.rolling_shutter());
    return {bound.angle + rounding, bound.distance * (1 + rounding)};
}

Error check_shutter(const RollingShutter& shutter) noexcept {
    const Vec3 times = {shutter.readout_time, shutter.readout_time_across, shutter.center_time};
    for (const Vec3& each : {shutter.velocity, shutter.angular_velocity, times}) {
        FRUSTA_CHECK(
            unless(is_finite(each) && largest_magnitude(each) <= 0x1p60, Error::non_finite_value));
    }
    const MotionBound bound = exact_bound(shutter);
    return unless(bound.angle <= 1 && bound.distance <= 0x1p60, Error::motion_too_fast);
}

double time_of_pixel(const CalibratedCamera& camera, double x, double y) noexcept {
    const RollingShutter& shutter = camera.rolling_shutter();
    const PinholeLens& lens = camera.lens();
    const double edge = image_edge(lens);
    const double late = shutter.readout_time_across * (x - edge - lens.width / 2) / lens.width +
                        shutter.readout_time * (y - edge - lens.height / 2) / lens.height;
    const double half = half_readout(shutter);
    return shutter.center_time + std::clamp(late, -half, half);
}

Vec3 turned_by(const Vec3& turn, const Vec3& v) noexcept {
    const double square = dot(turn, turn);
    double sine = 1;    // Over the angle,
    double versine = 1; // and over half its square.
    for (int n = 16; n >= 2; n -= 2) {
        sine = 1 - sine * square * (1.0 / (n * (n + 1)));
        versine = 1 - versine * square * (1.0 / ((n + 1) * (n + 2)));
    }
    const Vec3 aside = cross(turn, v);
    return v + sine * aside + versine / 2 * cross(turn, aside);
}

void move_to_exposure(const CalibratedCamera& camera, Moved moved, const CameraFrame& frame,
                      const Arrays& in, std::size_t count, const OutputArrays& out) noexcept {
    const ShutterKernels& kernels = kernels_for<ShutterKernels>(camera.options());
    const CalibratedKernels& lens = kernels_for<CalibratedKernels>(camera.options());
    const Drift drift = drift_of(camera.rolling_shutter(), moved, -1);
    const PixelPhases phases = phases_of(camera);
    constexpr PixelPhases given_as_x = {1, 0, 0};
    PhaseSearch search;
    alignas(cache_line) float seen[3][PhaseSearch::most];
    for_each_piece({0, count}, PhaseSearch::most, [&](Range part) {
        const std::size_t at = part.first;
        const OutputArrays to = {out.x + at, out.y + at, out.z + at, nullptr};
        kernels.begin(frame, {in.x + at, in.y + at, in.z + at, nullptr}, part.count, search);
        bool settled = false;
        for (int round = 0;; ++round) {
            kernels.move(drift, given_as_x, search.phase, search.phase,
                         {search.x, search.y, search.z, nullptr}, part.count, to);
            if (settled || round == PhaseSearch::most_rounds) {
                break;
            }
            lens.project(own_frame, camera.internal_lens(), {to.x, to.y, to.z, nullptr}, part.count,
                         {seen[0], seen[1], seen[2], nullptr, nullptr, false});
            settled = kernels.step(phases, seen[0], seen[1], part.count, search);
        }
        for (std::size_t i = 0; !settled && i < part.count; ++i) {
            if (search.lives[i] != 0) {
                to.x[i] = to.y[i] = 0;
                to.z[i] = clip_limit;
            }
        }
    });
}

void move_from_exposure(const CalibratedCamera& camera, Moved moved, const float* x, const float* y,
                        std::size_t count, const OutputArrays& points) noexcept {
    kernels_for<ShutterKernels>(camera.options())
        .move(drift_of(camera.rolling_shutter(), moved, 1), phases_of(camera), x, y,
              {points.x, points.y, points.z, nullptr}, count, points);
}

void move_from_exposure(const CalibratedCamera& camera, Moved moved, float x, float y,
                        std::size_t count, const OutputArrays& points) noexcept {
    float xs[block_size];
    float ys[block_size];
    for (int i = 0; i < static_cast<int>(block_size); ++i) {
        xs[i] = x + static_cast<float>(i);
        ys[i] = y;
    }
    move_from_exposure(camera, moved, xs, ys, count, points);
}

} // namespace frusta::detail
