#include "ops/clouds/select_block_areas.hpp"

#include "base/attributes.hpp"
#include "kernels/calibrated/table.hpp"
#include "math/vec3_math.hpp"

#include <cmath>

namespace frusta::detail {
namespace {

/// Of the magnitudes that go into a result: several times what a kernel's floats round by.
constexpr double float_doubt = 0x1p-20;

/// Within these, nothing that is worked out below overflows or underflows.
bool is_moderate(double value) {
    return value > 0x1p-60 && value < 0x1p60;
}

/// Holds the exact result of some arithmetic, and what floats make of it in any order.
struct Interval {
    double low;
    double high;

    Interval(double value) : low(value), high(value) {}
    Interval(double from, double to) : low(from), high(to) {}

    double magnitude() const { return std::max(-low, high); }
    Interval widened(double by) const { return {low - by, high + by}; }
    Interval with(double value) const { return {std::min(low, value), std::max(high, value)}; }
};

FRUSTA_NOINLINE Interval operator+(Interval a, Interval b) {
    return Interval(a.low + b.low, a.high + b.high)
        .widened(float_doubt * (a.magnitude() + b.magnitude()) + 0x1p-120);
}

FRUSTA_NOINLINE Interval operator*(Interval a, Interval b) {
    const Interval product =
        Interval(a.low * b.low).with(a.low * b.high).with(a.high * b.low).with(a.high * b.high);
    return product.widened(float_doubt * product.magnitude() + 0x1p-120);
}

/// Of one above 0.
Interval reciprocal_of(Interval a) {
    return {1 / a.high, 1 / a.low};
}

Interval square_of(Interval a) {
    const Interval magnitudes = {std::max({a.low, -a.high, 0.0}), a.magnitude()};
    return magnitudes * magnitudes;
}

/// The constant comes first.
FRUSTA_NOINLINE Interval polynomial_at(std::span<const float> terms, Interval at) {
    Interval sum = 0;
    for (std::size_t i = terms.size(); i-- != 0;) {
        sum = sum.magnitude() == 0 ? Interval(terms[i]) : sum * at + terms[i];
    }
    return sum;
}

/// One row of a matrix times the points of a box, each part at its least and its greatest.
struct RowOverBox {
    double parts[3][2];
    double constant;

    RowOverBox(const Mat4& matrix, std::size_t row, const Box& box)
        : parts{{matrix(row, 0) * box.min.x, matrix(row, 0) * box.max.x},
                {matrix(row, 1) * box.min.y, matrix(row, 1) * box.max.y},
                {matrix(row, 2) * box.min.z, matrix(row, 2) * box.max.z}},
          constant(matrix(row, 3)) {}

    double at(std::size_t corner) const {
        return parts[0][corner & 1] + parts[1][corner >> 1 & 1] + parts[2][corner >> 2] + constant;
    }
    Interval range() const {
        Interval sum = constant;
        for (const auto& [a, b] : parts) {
            sum = {sum.low + std::min(a, b), sum.high + std::max(a, b)};
        }
        return sum;
    }
    /// The most that the magnitudes of its four terms sum to.
    double terms() const {
        double sum = std::abs(constant);
        for (const auto& [a, b] : parts) {
            sum += std::max(std::abs(a), std::abs(b));
        }
        return sum;
    }
};

/// `top / bottom` over the box, where each may be wrong by its doubt. Since `bottom` is at least
/// `least`, above 0, the exact extremes are at corners.
FRUSTA_NOINLINE Interval ratio_of(const RowOverBox& top, double top_doubt, const RowOverBox& bottom,
                                  double bottom_doubt, double least) {
    Interval ratio = top.at(0) / bottom.at(0);
    for (std::size_t corner = 1; corner < 8; ++corner) {
        ratio = ratio.with(top.at(corner) / bottom.at(corner));
    }
    const double size = ratio.magnitude();
    return ratio.widened((top_doubt + size * bottom_doubt) / least + float_doubt * size);
}

struct PlaneBox {
    Interval x;
    Interval y;
};

/// On a fisheye's ideal plane, around the directions to a sphere that does not hold the eye.
std::optional<PlaneBox> angles_around(const Vec3& center, double radius) {
    const double aside = std::sqrt(center.x * center.x + center.y * center.y);
    const double angle = std::atan2(aside, center.z);
    const double spread = std::asin(radius / std::sqrt(dot(center, center))) + 0x1p-16;
    if (angle + spread > 3) {
        return std::nullopt;
    }
    // The plane stretches the circles around the axis, and the more so the larger they are.
    const double reach = spread * (angle + spread) / std::sin(angle + spread);
    const double scale = aside > 0 ? angle / aside : 0;
    return PlaneBox{Interval(center.x * scale).widened(reach),
                    Interval(center.y * scale).widened(reach)};
}

bool is_all_in_field(const PreparedLens& lens, Interval square) {
    const LensField& field = lens.warp.field;
    const auto meets = [&](const LensRing& ring) {
        return square.high >= ring.from && square.low <= ring.to;
    };
    return square.high < std::min(field.outer, lens.window.reach) &&
           (!lens.warp.bends || square.high < field.inner) &&
           std::none_of(field.rings.each, field.rings.each + field.rings.count, meets);
}

/// As `pixel_of_ideal` in the reference kernels.
std::optional<PlaneBox> pixels_of_ideal(const PreparedLens& lens, PlaneBox p, Interval square) {
    if (const LensWarp& warp = lens.warp; warp.bends) {
        const Interval divisor = polynomial_at(warp.divisor, square) * square + 1;
        if (!is_moderate(divisor.low)) {
            return std::nullopt;
        }
        const Interval scale =
            polynomial_at(warp.radial, square) * square * reciprocal_of(divisor) +
            warp.tangential[1] * p.y + warp.tangential[0] * p.x + 1;
        // The kernels add a point to its stretch, and so round at the point's size too.
        const auto along = [&](Interval value, std::span<const float> shift) {
            return (value * scale).widened(float_doubt * value.magnitude()) +
                   square * polynomial_at(shift, square);
        };
        p = {along(p.x, warp.shift[0]), along(p.y, warp.shift[1])};
    }
    if (const SensorTilt& tilt = lens.tilt; lens.tilted) {
        const Interval w = tilt.wx * p.x + (tilt.wy * p.y + 1);
        if (!(w.low > least_tilt_divisor)) {
            return std::nullopt;
        }
        p = {tilt.xx * p.x * reciprocal_of(w), (tilt.yx * p.x + tilt.yy * p.y) * reciprocal_of(w)};
    }
    return PlaneBox{lens.fx * p.x + (lens.skew * p.y + lens.cx), lens.fy * p.y + lens.cy};
}

std::optional<BlockArea> area_of(const PlaneBox& pixels, bool in_range, const ScreenArea& view) {
    const auto& [x, y] = pixels;
    if (!std::isfinite(x.low) || !std::isfinite(x.high) || !std::isfinite(y.low) ||
        !std::isfinite(y.high)) {
        return std::nullopt;
    }
    return BlockArea{{x.low, y.low, x.high, y.high},
                     in_range && x.low > view.x0 && x.high < view.x1 && y.low > view.y0 &&
                         y.high < view.y1};
}

} // namespace

ScreenArea view_area_of(const CloudCamera& viewpoint) noexcept {
    if (const auto* const camera = camera_as<CalibratedCamera>(viewpoint)) {
        const LensWindow& window = camera->internal_lens().window;
        return {window.left, window.top, window.right, window.bottom};
    }
    const Viewport& view = camera_as<Projector>(viewpoint)->viewport();
    return {std::min(view.x, view.x + view.width), std::min(view.y, view.y + view.height),
            std::max(view.x, view.x + view.width), std::max(view.y, view.y + view.height)};
}

BlockAreas::BlockAreas(const CloudCamera& viewpoint, const BakedCloud& cloud) noexcept
    : viewpoint_(viewpoint), cloud_(cloud), view_(view_area_of(viewpoint)) {
    if (const auto* const projector = camera_as<Projector>(viewpoint)) {
        const Viewport& viewport = projector->viewport();
        matrix_ = in_standard_clip(projector->matrix(), viewport, projector->conventions());
        for (std::size_t axis = 0; axis < 2; ++axis) {
            to_pixels_[axis] = axis_map(viewport, projector->conventions(), axis);
        }
        return;
    }
    const CameraFrame& frame = camera_as<CalibratedCamera>(viewpoint)->internal_frame();
    for (std::size_t i = 0; i < 9; ++i) {
        matrix_(i / 3, i % 3) = frame.rows[i / 3][i % 3];
    }
}

std::optional<BlockArea> BlockAreas::of(std::size_t block) const noexcept {
    const Box box = box_of_block(cloud_, block);
    if (!is_finite(box.min) || !is_finite(box.max) ||
        std::max(largest_magnitude(box.min), largest_magnitude(box.max)) > 0x1p60) {
        return std::nullopt;
    }
    return camera_as<Projector>(viewpoint_) != nullptr ? through_projector(box) : through_lens(box);
}

std::optional<BlockArea> BlockAreas::through_projector(const Box& box) const {
    const auto row = [&](std::size_t i) { return RowOverBox(matrix_, i, box); };
    const RowOverBox rows[] = {row(0), row(1), row(2), row(3)};
    const RowOverBox& w = rows[3];
    // Doubles are multiplied in double, and only the results are narrowed.
    const double of_terms = cloud_.format == Format::float64 ? 0x1p-46 : float_doubt;
    const auto doubt_of = [&](const RowOverBox& of) { return of_terms * of.terms() + 0x1p-80; };
    const double w_doubt = doubt_of(w);
    const double least = w.range().low - w_doubt;
    if (!is_moderate(least) ||
        rows[0].terms() + rows[1].terms() + rows[2].terms() + w.terms() > 0x1p100) {
        return std::nullopt;
    }
    const auto over_w = [&](std::size_t i, double doubt) {
        return ratio_of(rows[i], doubt_of(rows[i]) + doubt, w, w_doubt, least);
    };
    const auto pixels = [&](std::size_t axis) {
        const auto [scale, offset] = to_pixels_[axis];
        // The kernels' scale is shrunk by roundings of the offset, until the viewport holds it.
        const Interval normalized = over_w(axis, 0);
        return (normalized * scale + offset)
            .widened(float_doubt * std::abs(offset) * normalized.magnitude());
    };
    // A perspective's z may be worked out from w.
    const Interval depth = over_w(2, 2 * w_doubt);
    return area_of({pixels(0), pixels(1)}, depth.low > 0 && depth.high < 1, view_);
}

std::optional<BlockArea> BlockAreas::through_lens(const Box& box) const {
    const CalibratedCamera& camera = *camera_as<CalibratedCamera>(viewpoint_);
    const PreparedLens& lens = camera.internal_lens();
    const Box from_eye = {box.min - camera.position(), box.max - camera.position()};
    const auto row = [&](std::size_t i) { return RowOverBox(matrix_, i, from_eye); };
    const RowOverBox x = row(0);
    const RowOverBox y = row(1);
    const RowOverBox z = row(2);
    const double terms = x.terms() + y.terms() + z.terms();
    const double doubt = 2 * float_doubt * terms + 0x1p-44 * largest_magnitude(camera.position());

    Interval range = z.range().widened(doubt);
    std::optional<PlaneBox> ideal;
    if (lens.fisheye) {
        const auto middle = [](const RowOverBox& of) { return (of.at(0) + of.at(7)) / 2; };
        const Vec3 center = {middle(x), middle(y), middle(z)};
        const Vec3 size = box.max - box.min;
        // A rounded pose stretches the box a little.
        const double radius = std::sqrt(dot(size, size)) * (0.5 + 0x1p-7) + 2 * doubt;
        range = Interval(std::sqrt(dot(center, center))).widened(radius);
        ideal = is_moderate(range.low) ? angles_around(center, radius) : std::nullopt;
    } else if (is_moderate(range.low) && range.low > terms * 0x1p-10) {
        ideal = {ratio_of(x, doubt, z, doubt, range.low), ratio_of(y, doubt, z, doubt, range.low)};
    }
    if (!ideal) {
        return std::nullopt;
    }
    const Interval square = square_of(ideal->x) + square_of(ideal->y);
    const std::optional<PlaneBox> pixels = pixels_of_ideal(lens, *ideal, square);
    if (!pixels) {
        return std::nullopt;
    }
    const bool in_range = range.low > lens.nearest && range.high < lens.farthest;
    return area_of(*pixels, in_range && is_all_in_field(lens, square), view_);
}

} // namespace frusta::detail
