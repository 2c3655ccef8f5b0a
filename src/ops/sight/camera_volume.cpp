// Planes around the outline of a calibrated camera's view. A narrow view gets a pyramid. A wide one
// is not convex, so it is cut into sectors about its axis, like an orange, and each gets its own.
#include <frusta/calibrated_camera.hpp>
#include <frusta/convex_volume.hpp>

#include "base/attributes.hpp"
#include "math/halfspaces.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/motion.hpp"
#include "ops/sight/view_outline.hpp"

#include <limits>
#include <numbers>

namespace frusta {
namespace detail {
namespace {

/// In radians. It covers the rounding of the rays and of projection.
constexpr double least_slack = 0x1p-12;
/// A view is narrow if it keeps within 84 degrees of straight ahead.
constexpr double least_narrow_cosine = 0.1;

class VolumeBuilder {
public:
    VolumeBuilder(const CalibratedCamera& camera, std::span<const OutlinePoint> outline,
                  std::span<Plane> planes)
        : camera_(camera), lens_(camera.internal_lens()), motion_(motion_bound(camera)),
          outline_(outline), planes_(planes), is_spherical_(lens_.family == LensFamily::spherical),
          has_far_(lens_.farthest < std::numeric_limits<float>::max()) {
        if (is_spherical_ && lens_.sphere.z_is_up) {
            right_ = {0, -1, 0};
            down_ = {0, 0, -1};
            ahead_ = {1, 0, 0};
        }
    }

    /// Returns how many parts there are, and writes where the planes of each end.
    std::size_t build(std::uint8_t* ends) {
        double cosine = 1;
        for (const OutlinePoint& point : outline_) {
            cosine = std::min(cosine, dot(point.ray(), ahead_) - slack_of(point));
        }
        std::size_t parts = 0;
        if (cosine > least_narrow_cosine) {
            add_pyramid(cosine);
            ends[parts++] = static_cast<std::uint8_t>(count_);
            return parts;
        }
        // Far planes leave room for fewer.
        const std::size_t sectors = has_far_ ? 6 : 8;
        for (std::size_t i = 0; i < sectors; ++i) {
            const double half = std::numbers::pi / static_cast<double>(sectors);
            if (add_sector(static_cast<double>(2 * i) * half, half)) {
                ends[parts++] = static_cast<std::uint8_t>(count_);
            }
        }
        return parts;
    }

private:
    /// The greatest angle from `pole` toward `outward` that any of some directions may have, as
    /// seen along the third axis. The angles lie within half a turn of one another.
    struct Extreme {
        double out = 0;
        double along = 0;
        bool is_set = false;

        FRUSTA_NOINLINE void add(double ray_out, double ray_along, double slack) {
            const double square = ray_out * ray_out + ray_along * ray_along - slack * slack;
            const double tangent = slack / std::sqrt(std::max(square, 0x1p-60));
            const double turned_out = ray_out + tangent * ray_along;
            const double turned_along = ray_along - tangent * ray_out;
            if (!is_set || turned_out * along > turned_along * out) {
                *this = {turned_out, turned_along, true};
            }
        }
        Vec3 direction(const Vec3& outward, const Vec3& pole) const {
            return normalized(out * outward + along * pole);
        }
        Vec3 inward(const Vec3& outward, const Vec3& pole) const {
            return out * pole - along * outward;
        }
    };

    double slack_of(const OutlinePoint& point) const {
        return point.bulge + motion_.angle + least_slack;
    }

    /// In the camera's frame, `dot(normal, p) + offset` is not negative for a normal of length 1.
    FRUSTA_NOINLINE void add(const Vec3& normal, double offset = 0) {
        const double* const rows = camera_.pose().rotation;
        const Vec3 unit = normalized(normal);
        const Vec3 turned = unit.x * Vec3{rows[0], rows[1], rows[2]} +
                            unit.y * Vec3{rows[3], rows[4], rows[5]} +
                            unit.z * Vec3{rows[6], rows[7], rows[8]};
        const Vec3& position = camera_.position();
        // Doubles are narrowed before they are culled, but not before they are projected.
        const double room = motion_.distance + 0x1p-22 * largest_magnitude(position);
        const double size = portable_length(turned);
        planes_[count_++] = {turned / size, (offset + room - dot(turned, position)) / size};
    }

    /// A plane that touches the far limit of a distance.
    void add_far(const Vec3& toward) { add(-1.0 * toward, lens_.farthest * (1 + 0x1p-16)); }

    Extreme extreme_toward(const Vec3& outward) const {
        Extreme extreme;
        for (const OutlinePoint& point : outline_) {
            extreme.add(dot(point.ray(), outward), dot(point.ray(), ahead_), slack_of(point));
        }
        return extreme.is_set ? extreme : Extreme{0, 1, true};
    }

    /// No direction of the view has less than `cosine` straight ahead.
    void add_pyramid(double cosine) {
        const Vec3 outwards[] = {right_, down_, -1.0 * right_, -1.0 * down_};
        double tangents[4];
        for (std::size_t i = 0; i < 4; ++i) {
            const Extreme side = extreme_toward(outwards[i]);
            tangents[i] = side.out / side.along;
            add(side.inward(outwards[i], ahead_));
            if (has_far_ && lens_.wide) {
                add_far(side.direction(outwards[i], ahead_) + 0.5 * ahead_);
            }
        }
        // The corners of a round or a turned picture are worth cutting off.
        const double spans[] = {tangents[0] + tangents[2], tangents[1] + tangents[3]};
        for (std::size_t i = 0; i < 4 && spans[0] > 0 && spans[1] > 0; ++i) {
            const std::size_t j = (i + 1) % 4;
            const Vec3 outward =
                normalized(outwards[i] / spans[i % 2] + outwards[j] / spans[j % 2]);
            const Vec3 corner = tangents[i] * outwards[i] + tangents[j] * outwards[j];
            const Extreme side = extreme_toward(outward);
            const double cut = dot(corner, outward) - side.out / side.along;
            if (cut > 0.1 * std::min(spans[0], spans[1])) {
                add(side.inward(outward, ahead_));
            }
        }
        // The share by which turning and rounding can change z.
        const double doubt = (motion_.angle + 0x1p-18) / cosine;
        add(ahead_, -lens_.nearest * (lens_.wide ? cosine : 1 - doubt));
        if (has_far_) {
            add(-1.0 * ahead_, lens_.farthest * (1 + (lens_.wide ? 0x1p-16 : doubt)));
        }
    }

    /// Returns false if the view has nothing within `half` of this azimuth.
    bool add_sector(double azimuth, double half) {
        const Vec3 pole = is_spherical_ ? down_ : ahead_;
        const Vec3 second = is_spherical_ ? ahead_ : down_;
        const Vec3 outward = std::cos(azimuth) * right_ + std::sin(azimuth) * second;
        const Vec3 sideways = std::cos(half) * cross(pole, outward);
        const Vec3 walls[] = {std::sin(half) * outward + sideways,
                              std::sin(half) * outward - sideways};
        // From the pole, and from the opposite one. A round lens sees all the way to its axis.
        Extreme extremes[2];
        bool reaches_end[2] = {false, !is_spherical_};
        for (const OutlinePoint& point : outline_) {
            const Vec3 ray = point.ray();
            const double slack = slack_of(point);
            if (std::min(dot(ray, walls[0]), dot(ray, walls[1])) < -slack - point.gap) {
                continue;
            }
            const double out = std::max(dot(ray, outward), 0.0);
            const double along = dot(ray, pole);
            for (std::size_t end = 0; end < 2; ++end) {
                const double from_pole = end == 0 ? along : -along;
                if (out <= slack && from_pole <= slack) {
                    reaches_end[end] = true;
                } else {
                    extremes[end].add(out, from_pole, slack);
                }
            }
        }
        if (!extremes[0].is_set && !extremes[1].is_set && !reaches_end[0]) {
            return false;
        }
        add(walls[0]);
        add(walls[1]);
        Vec3 ends[2];
        for (std::size_t end = 0; end < 2; ++end) {
            const Vec3 start = (end == 0 ? 1.0 : -1.0) * pole;
            const bool is_open = reaches_end[end] || !extremes[end].is_set;
            ends[end] = is_open ? -1.0 * start : extremes[end].direction(outward, start);
            if (!is_open) {
                add(extremes[end].inward(outward, start));
            }
        }
        if (has_far_) {
            add_far_of_sector(ends, outward);
        }
        return true;
    }

    void add_far_of_sector(const Vec3 (&ends)[2], const Vec3& outward) {
        const Vec3 middle = normalized(ends[0] + ends[1] + 0x1p-10 * outward);
        if (is_spherical_) {
            add_far(middle);
        } else if (lens_.wide) {
            add_far(middle + ends[0]);
            add_far(middle + ends[1]);
        } else if (motion_.angle == 0) { // Or a point that is far aside could turn to any z.
            add(-1.0 * ahead_, lens_.farthest * (1 + 0x1p-6));
        }
    }

    const CalibratedCamera& camera_;
    const PreparedLens& lens_;
    MotionBound motion_;
    std::span<const OutlinePoint> outline_;
    std::span<Plane> planes_;
    std::size_t count_ = 0;
    bool is_spherical_;
    bool has_far_;
    Vec3 right_ = {1, 0, 0};
    Vec3 down_ = {0, 1, 0};
    Vec3 ahead_ = {0, 0, 1};
};

} // namespace
} // namespace detail

using namespace detail;

Result<ConvexVolume> ConvexVolume::of(const CalibratedCamera& camera) noexcept {
    OutlinePoint room[4 * (most_border_steps + 1) + 2 * rim_samples];
    ConvexVolume volume;
    VolumeBuilder builder(camera, outline_of_view(camera, most_border_steps, room), volume.planes_);
    const std::size_t parts = builder.build(volume.part_ends_.data());
    volume.side_count_ = volume.part_ends_[parts - 1];
    for (std::size_t i = 0; i < volume.side_count_; ++i) {
        volume.sides_[i] = halfspace_of(volume.planes_[i]);
    }
    volume.part_count_ = parts;
    volume.plane_count_ = parts == 1 ? volume.side_count_ : 0;
    volume.largest_inside_ = -1; // The planes hold more than the view.
    volume.options_ = camera.options();
    return volume;
}

} // namespace frusta
