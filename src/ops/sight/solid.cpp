#include "ops/sight/solid.hpp"

#include "base/attributes.hpp"
#include "math/vec3_math.hpp"
#include "ops/sight/view_outline.hpp"

namespace frusta::detail {
namespace {

double component_of(const Vec3& v, std::size_t axis) {
    return axis == 0 ? v.x : (axis == 1 ? v.y : v.z);
}

/// Two directions at right angles to `normal` and to each other. All have length 1.
std::array<Vec3, 2> plane_across(const Vec3& normal) {
    const Vec3 first =
        normalized(cross(normal, std::abs(normal.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    return {first, cross(normal, first)};
}

/// The 64 sides of a polygon within or around the ellipse with these half axes.
FRUSTA_NOINLINE void for_each_side(const Vec3& center, const Vec3& first, const Vec3& second,
                                   bool around, const Solid::Segments& take) {
    constexpr double cosine = 0.9951847266721969;
    constexpr double sine = 0.0980171403295606;
    constexpr double cosine_of_half = 0.9987954;
    Vec3 turn = {around ? 1 / cosine_of_half : 1, 0, 0};
    Vec3 from = center + turn.x * first;
    for (int side = 0; side < 64; ++side) {
        turn = {cosine * turn.x - sine * turn.y, sine * turn.x + cosine * turn.y, 0};
        const Vec3 to = center + turn.x * first + turn.y * second;
        take(from, to);
        from = to;
    }
}

} // namespace

Solid::Solid(const Vec3& center, const std::array<Vec3, 3>& axes, bool is_round) noexcept
    : center_(center), axes_(axes), is_round_(is_round) {
    const double size =
        portable_length(axes[0]) + portable_length(axes[1]) + portable_length(axes[2]);
    // A flat one is thickened a little, so that it has an inside.
    const double thinnest = 0x1p-26 * size;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 normal = cross(axes_[(i + 1) % 3], axes_[(i + 2) % 3]);
        const double area = portable_length(normal);
        if (area > thinnest * thinnest && std::abs(dot(normal, axes_[i])) < thinnest * area / 2) {
            axes_[i] = axes_[i] + thinnest / area * normal;
        }
    }
    const double volume = dot(axes_[0], cross(axes_[1], axes_[2]));
    has_volume_ = std::abs(volume) > 0x1p-20 * thinnest * thinnest * size + 0x1p-400;
    for (std::size_t i = 0; has_volume_ && i < 3; ++i) {
        duals_[i] = cross(axes_[(i + 1) % 3], axes_[(i + 2) % 3]) / volume;
    }
    eye_ = local_of(-1.0 * center);
    is_round_ = is_round && has_volume_;
    const auto skew = [&](std::size_t i) { return std::abs(dot(axes_[i], axes_[(i + 1) % 3])); };
    radius_ = std::sqrt(dot(axes_[0], axes_[0]) + dot(axes_[1], axes_[1]) +
                        dot(axes_[2], axes_[2]) + 2 * (skew(0) + skew(1) + skew(2)));
}

FRUSTA_NOINLINE Vec3 Solid::local_of(const Vec3& offset) const {
    return {dot(duals_[0], offset), dot(duals_[1], offset), dot(duals_[2], offset)};
}

FRUSTA_NOINLINE Vec3 Solid::offset_of(const Vec3& local) const {
    return local.x * axes_[0] + local.y * axes_[1] + local.z * axes_[2];
}

FRUSTA_NOINLINE double Solid::reach_along(const Vec3& direction) const {
    const Vec3 each = {dot(axes_[0], direction), dot(axes_[1], direction),
                       dot(axes_[2], direction)};
    return is_round_ ? portable_length(each)
                     : std::abs(each.x) + std::abs(each.y) + std::abs(each.z);
}

std::array<Vec3, 8> Solid::corners() const noexcept {
    std::array<Vec3, 8> corners;
    for (std::size_t i = 0; i < 8; ++i) {
        const auto sign = [&](std::size_t bit) { return (i & bit) != 0 ? 1.0 : -1.0; };
        corners[i] = center_ + offset_of({sign(1), sign(2), sign(4)});
    }
    return corners;
}

RangeLimits Solid::span_of_z() const noexcept {
    const double reach = reach_along({0, 0, 1});
    return {center_.z - reach, center_.z + reach};
}

RangeLimits Solid::span_of_distance() const noexcept {
    // Any direction gives a bound, and that of the nearest point gives the distance itself. Where
    // the axes are at right angles, the first guess is that point.
    const auto clamped = [](double value) { return std::clamp(value, -1.0, 1.0); };
    const Vec3 nearest =
        is_round_ ? center_
                  : center_ + offset_of({clamped(eye_.x), clamped(eye_.y), clamped(eye_.z)});
    const double size = portable_length(nearest);
    const double least = size > 0 ? (dot(center_, nearest) - reach_along(nearest)) / size : 0;
    return {std::max(least, 0.0), portable_length(center_) + radius_};
}

bool Solid::holds_camera() const noexcept {
    return has_volume_ && largest_magnitude(eye_) <= 1 + 0x1p-20;
}

bool Solid::meets_ray(const Vec3& origin, const Vec3& direction,
                      RangeLimits limits) const noexcept {
    if (!has_volume_) {
        return false;
    }
    const Vec3 start = local_of(origin - center_);
    const Vec3 rate = local_of(direction);
    if (is_round_) {
        const Vec3 moment = cross(start, rate);
        return dot(start, rate) < 0 && dot(moment, moment) <= dot(rate, rate);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const double sign : {-1.0, 1.0}) {
            keep_where_positive(1 + sign * component_of(start, axis),
                                sign * component_of(rate, axis), limits.nearest, limits.farthest);
        }
    }
    return limits.nearest <= limits.farthest && limits.farthest > 0;
}

void Solid::for_each_edge(bool outline_only, Segments take) const noexcept {
    if (is_round_) {
        const double square = dot(eye_, eye_);
        const double radius = std::sqrt(1 - 1 / square);
        const auto [first, second] = plane_across(normalized(eye_));
        return for_each_side(center_ + offset_of(eye_ / square), offset_of(radius * first),
                             offset_of(radius * second), true, take);
    }
    for (std::size_t edge = 0; edge < 12; ++edge) {
        const std::size_t i = edge / 4;
        const std::size_t j = (i + 1) % 3;
        const std::size_t k = (i + 2) % 3;
        const double along_j = (edge & 1) != 0 ? 1 : -1;
        const double along_k = (edge & 2) != 0 ? 1 : -1;
        const bool is_on_outline =
            (along_j * component_of(eye_, j) > 1) != (along_k * component_of(eye_, k) > 1);
        if (is_on_outline || !outline_only || !has_volume_) {
            const Vec3 middle = center_ + along_j * axes_[j] + along_k * axes_[k];
            take(middle - axes_[i], middle + axes_[i]);
        }
    }
}

void Solid::for_each_cut(double limit, bool of_distance, bool is_far,
                         Segments take) const noexcept {
    for (std::size_t face = 0; has_volume_ && face < 6; ++face) {
        const std::size_t i = face / 2;
        const Vec3 middle = center_ + (face % 2 == 0 ? 1.0 : -1.0) * axes_[i];
        const Vec3 normal = normalized(duals_[i]);
        const auto take_within_face = [&](const Vec3& from, const Vec3& to) {
            double first = 0;
            double last = 1;
            for (std::size_t side = 0; side < 4; ++side) {
                const Vec3 dual = (side % 2 == 0 ? 1.0 : -1.0) * duals_[(i + 1 + side / 2) % 3];
                keep_where_positive(1 + dot(dual, from - middle), dot(dual, to - from), first,
                                    last);
            }
            if (first <= last) {
                take(from + first * (to - from), from + last * (to - from));
            }
        };
        if (of_distance) {
            const double height = dot(normal, middle);
            if (std::abs(height) < limit) {
                const double radius = std::sqrt(limit * limit - height * height);
                const auto [first, second] = plane_across(normal);
                for_each_side(height * normal, radius * first, radius * second, is_far,
                              take_within_face);
            }
        } else if (const Vec3 uphill = across({0, 0, 1}, normal); uphill.z > 0x1p-40) {
            const Vec3 on_line = middle + (limit - middle.z) / uphill.z * uphill;
            const Vec3 half = radius_ * normalized(cross(normal, uphill));
            take_within_face(on_line - half, on_line + half);
        }
    }
}

} // namespace frusta::detail
