// The steps that a point takes, on intervals. Each coordinate starts out wider by more than floats
// can round it, and that widens every later term by more than its own rounding.
#include "ops/clouds/box_sight.hpp"

#include "camera/ideal_plane.hpp"
#include "camera/poses.hpp"
#include "math/vec3_math.hpp"
#include "math/view_geometry.hpp"
#include "ops/calibrated/image_measure.hpp"

#include <frusta/model.hpp>

#include <algorithm>

namespace frusta::detail {
namespace {

/// Beyond this on the ideal plane, a lens's polynomials could overflow.
constexpr double widest_ideal = 0x1p20;

Interval interval_between(double low, double high) {
    return {0.5 * (high + low), 0.5 * (high - low) + float_doubt * std::abs(high)};
}

/// Of an interval that is clear of 0.
Interval reciprocal_of(Interval a) {
    const double scale = 1 / (a.low() * a.high());
    return {a.middle * scale, a.spread * scale};
}

/// The constant comes first.
template <std::size_t size>
Interval polynomial_of(const float (&terms)[size], Interval at) {
    Interval sum = {terms[size - 1], 0};
    for (std::size_t i = size - 1; i-- > 0;) {
        sum = sum * at + terms[i];
    }
    return sum;
}

struct Patch {
    Interval x, y;
};

/// From the ideal plane to the sensor. It fails across a pole.
std::optional<Patch> distorted(const PreparedLens& lens, Patch p) {
    if (const LensWarp& warp = lens.warp; warp.bends) {
        const Interval square = p.x * p.x + p.y * p.y;
        Interval radial = polynomial_of(warp.radial, square) * square;
        if (warp.rational) {
            const Interval divisor = polynomial_of(warp.divisor, square) * square + 1;
            if (least_magnitude(divisor) < float_doubt) {
                return std::nullopt;
            }
            radial = radial * reciprocal_of(divisor);
        }
        const Interval stretch = radial + warp.tangential[0] * p.x + warp.tangential[1] * p.y + 1;
        p = {p.x * stretch + square * polynomial_of(warp.shift[0], square),
             p.y * stretch + square * polynomial_of(warp.shift[1], square)};
    }
    if (const SensorTilt& tilt = lens.tilt; lens.tilted) {
        const Interval w = tilt.wx * p.x + tilt.wy * p.y + 1;
        if (w.low() < float_doubt) {
            return std::nullopt;
        }
        p = {tilt.xx * p.x * reciprocal_of(w), (tilt.yx * p.x + tilt.yy * p.y) * reciprocal_of(w)};
    }
    if (const auto& [right, down] = lens.turn; lens.turned) {
        p = {right[0] * p.x + right[1] * p.y, down[0] * p.x + down[1] * p.y};
    }
    return p;
}

/// A fisheye's angle over the distance from its axis. It falls as either argument rises.
double angle_per_aside(double aside, double z) {
    return aside < float_doubt * z ? 1 / z : std::atan2(aside, z) / aside;
}

/// The same for any round lens, less tightly: it knows only that the radius rises with the angle.
/// It fails across the axis, and near the end of the field.
std::optional<Interval> radius_per_aside(const PreparedLens& lens, double least_aside,
                                         double greatest_aside, Interval z) {
    constexpr double room = 0x1p-12; // For the rounding of an angle, and then of a radius.
    const double least = std::atan2(z.high() > 0 ? least_aside : greatest_aside, z.high()) - room;
    const double most = std::atan2(z.low() > 0 ? greatest_aside : least_aside, z.low()) + room;
    const double widest = least > 0 && most < 3 ? ideal_radius_at(lens, most) : widest_ideal;
    if (widest >= widest_ideal) {
        return std::nullopt;
    }
    return interval_between((1 - room) * ideal_radius_at(lens, least) / greatest_aside,
                            (1 + room) * widest / least_aside);
}

/// Far from where a point becomes `behind` or `invalid` by its size alone.
bool is_moderate(Interval w) {
    return w.low() > 0x1p-60 && w.high() < 0x1p60;
}

bool is_all_in_field(const PreparedLens& lens, const Patch& ideal) {
    const Interval square = ideal.x * ideal.x + ideal.y * ideal.y;
    const LensField& field = lens.warp.field;
    const auto meets = [&](const LensRing& ring) {
        return square.high() >= ring.from && square.low() <= ring.to;
    };
    // Clear of a fisheye's rear, and of the slope at which any other lens stops.
    const float widest = lens.wide ? 9.0f : 0x1p20f;
    return square.high() < std::min({field.outer, lens.window.reach, widest}) &&
           (!lens.warp.bends || square.high() < field.inner) &&
           std::none_of(field.rings.each, field.rings.each + field.rings.count, meets);
}

} // namespace

/// One row of a matrix, over a box: its middle, and what it gains along each half edge.
struct BoxProjector::Slab {
    double middle;
    Vec3 gains;
    double doubt;

    Interval values() const { return {middle, sum_of_magnitudes(gains) + doubt}; }

    /// Tighter than a quotient of intervals, since both rows rise and fall over the same box.
    Interval over(const Slab& w, double greatest_inv_w) const {
        const double ratio = middle / w.middle;
        return {ratio,
                (sum_of_magnitudes(gains - ratio * w.gains) + doubt + std::abs(ratio) * w.doubt) *
                    greatest_inv_w};
    }

    static double sum_of_magnitudes(const Vec3& v) {
        return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
    }
};

BoxProjector::BoxProjector(const CloudCamera& viewpoint, const Vec3& origin) noexcept
    : nearness_(viewpoint.nearness) {
    Mat4 matrix;
    double remoteness = largest_magnitude(origin);
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        const Viewport& viewport = projector->viewport();
        matrix = in_standard_clip(projector->matrix(), viewport, projector->conventions()) *
                 translation(origin);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            window_[axis] = axis_map(viewport, projector->conventions(), axis);
        }
    } else if (const auto* const camera = camera_as<CalibratedCamera>(viewpoint)) {
        OpenCvPose turn = camera->pose();
        turn.translation = {};
        matrix = matrix_of_pose(turn);
        shift_ = origin - camera->position();
        remoteness += largest_magnitude(camera->position());
        lens_ = &camera->internal_lens();
        motion_ = motion_bound(*camera);
        measures_distance_ = nearness_measure_of(*camera) == DepthMeasure::distance;
    }
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            rows_[row][column] = matrix(row, column);
        }
        constexpr double underflow = 0x1p-120;
        doubts_[row] =
            0x1p-44 * remoteness * Slab::sum_of_magnitudes(gradient_of_row(matrix, row)) +
            underflow;
    }
}

std::optional<BoxSight> BoxProjector::through_projector(const Slab (&clip)[4]) const {
    const Interval w = clip[3].values();
    if (w.low() <= clip[3].doubt) {
        return std::nullopt;
    }
    const Interval inv_w = reciprocal_of(w);
    const auto in_window = [&](std::size_t axis) {
        const auto [scale, offset] = window_[axis];
        const Interval place = scale * clip[axis].over(clip[3], inv_w.high()) + offset;
        return place + Interval{0, 4 * float_doubt * (std::abs(offset) + std::abs(scale))};
    };
    const DepthScale& scale = nearness_.scale();
    const Interval nearness = nearness_.source() == Nearness::Source::inv_w
                                  ? inv_w
                                  : 1 / scale.slope * (in_window(2) + -scale.offset);
    const Interval depth = clip[2].over(clip[3], inv_w.high());
    return BoxSight{in_window(0), in_window(1), nearness, inv_w.high(),
                    depth.low() > 0 && depth.high() < 1 && is_moderate(w)};
}

std::optional<BoxSight> BoxProjector::through_lens(const Slab (&frame)[4]) const {
    if (lens_->family == LensFamily::spherical) { // What it draws goes on across its seam.
        return std::nullopt;
    }
    const Interval x = frame[0].values();
    const Interval y = frame[1].values();
    const Interval z = frame[2].values();
    const auto squared_aside = [&](auto magnitude) {
        return magnitude(x) * magnitude(x) + magnitude(y) * magnitude(y);
    };
    const double least_square = squared_aside(least_magnitude);
    const double distance = std::sqrt(least_square + least_magnitude(z) * least_magnitude(z));
    const double least_w = lens_->wide ? distance : z.low();
    if (least_w <= frame[2].doubt || (least_square == 0 && z.low() <= 0)) {
        return std::nullopt;
    }
    const double inv_w = 1 / least_w;
    Patch ideal;
    if (lens_->family > LensFamily::fisheye) {
        const std::optional<Interval> scale = radius_per_aside(
            *lens_, std::sqrt(least_square), std::sqrt(squared_aside(greatest_magnitude)), z);
        if (!scale) {
            return std::nullopt;
        }
        ideal = {x * *scale, y * *scale};
    } else if (lens_->wide) {
        const Interval scale = interval_between(
            angle_per_aside(std::sqrt(squared_aside(greatest_magnitude)), z.high()),
            angle_per_aside(std::sqrt(least_square), z.low()));
        ideal = {x * scale, y * scale};
    } else {
        ideal = {frame[0].over(frame[2], inv_w), frame[1].over(frame[2], inv_w)};
    }
    const bool is_tame = greatest_magnitude(ideal.x) + greatest_magnitude(ideal.y) < widest_ideal;
    const std::optional<Patch> sensed = is_tame ? distorted(*lens_, ideal) : std::nullopt;
    if (!sensed) {
        return std::nullopt;
    }
    const double farthest = lens_->wide ? std::sqrt(squared_aside(greatest_magnitude) +
                                                    greatest_magnitude(z) * greatest_magnitude(z))
                                        : z.high();
    // A point that outruns a rolling shutter may have no pixel.
    const bool all_in_range =
        motion_.angle == 0 && least_w > lens_->nearest && farthest < lens_->farthest &&
        is_moderate(interval_between(least_w, farthest)) && is_all_in_field(*lens_, ideal);
    return BoxSight{lens_->fx * sensed->x + lens_->skew * sensed->y + lens_->cx,
                    lens_->fy * sensed->y + lens_->cy,
                    {measures_distance_ ? distance : z.low(), 0},
                    inv_w,
                    all_in_range};
}

std::optional<BoxSight> BoxProjector::sight_of(const BoundsArrays& boxes,
                                               std::size_t i) const noexcept {
    const Vec3 low = {boxes.low.x[i], boxes.low.y[i], boxes.low.z[i]};
    const Vec3 high = {boxes.high.x[i], boxes.high.y[i], boxes.high.z[i]};
    const Vec3 half = 0.5 * (high - low);
    if (!is_finite(half)) {
        return std::nullopt;
    }
    const Vec3 center = low + half + shift_;
    const Vec3 size = Vec3{std::abs(center.x), std::abs(center.y), std::abs(center.z)} + half;
    // A rounded pose stretches distances a little.
    const double drift =
        motion_.angle == 0 ? 0 : motion_.shift_at(1.01 * std::sqrt(dot(size, size)));
    Slab slabs[4];
    for (std::size_t r = 0; r < 4; ++r) {
        const auto& [x, y, z, constant] = rows_[r];
        const double terms =
            dot({std::abs(x), std::abs(y), std::abs(z)}, size) + std::abs(constant);
        slabs[r] = {dot({x, y, z}, center) + constant,
                    {x * half.x, y * half.y, z * half.z},
                    float_doubt * terms + doubts_[r] + drift};
    }
    return lens_ != nullptr ? through_lens(slabs) : through_projector(slabs);
}

} // namespace frusta::detail
