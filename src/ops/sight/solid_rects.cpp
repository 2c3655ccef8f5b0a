// Rectangles through a calibrated camera. A lens is one-to-one, so a solid's extreme pixels lie on
// the edge of what is seen of it: on its outline, on its cuts by the near and far limits, or on the
// outline of the view.
#include <frusta/calibrated_camera.hpp>
#include <frusta/screen_rects.hpp>

#include "camera/distortion.hpp"
#include "camera/poses.hpp"
#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"
#include "math/matrix_checks.hpp"
#include "math/vec3_math.hpp"
#include "ops/culling/rect_projection.hpp"
#include "ops/sight/solid.hpp"
#include "ops/sight/view_outline.hpp"

#include <limits>
#include <optional>

namespace frusta {
namespace {

using namespace detail;

/// In pixels.
constexpr double rect_tolerance = 0.125;
/// In projected vertices.
constexpr std::size_t work_of_a_rect = 2048;
constexpr double no_bound = std::numeric_limits<double>::max();

PreparedLens lens_for_rects(const CalibratedCamera& camera) {
    // The tracer may miss a curve that only grazes its window, so that is wider than the image.
    constexpr auto margin = static_cast<float>(2 * rect_tolerance);
    PreparedLens lens = without_limits(camera.internal_lens());
    lens.window.left -= margin;
    lens.window.top -= margin;
    lens.window.right += margin;
    lens.window.bottom += margin;
    return lens;
}

/// One thread's share of a call.
class RectFinder {
public:
    RectFinder(const CalibratedCamera& camera, const ScreenRects& out)
        : camera_(camera), lens_(camera.internal_lens()), out_(out),
          rotation_(matrix_of_pose(camera.pose())),
          tracer_(camera, lens_for_rects(camera), rect_tolerance) {}

    /// Bound i under `model`, which leads to the world as measured from `origin`.
    FRUSTA_NOINLINE void write(std::size_t place, const BoundsArrays& bounds, std::size_t i,
                               const Mat4& model, const Vec3& origin) {
        std::optional<Solid> solid = solid_of(bounds, i, model, origin);
        if (!solid) {
            include_everything();
            const bool sees_behind = lens_.wide && !lens_.depth_is_distance;
            return put(place, 0, sees_behind ? -lens_.farthest : lens_.nearest);
        }
        const double depth = nearest_depth_of(*solid);
        if (const std::uint8_t flags = cover(*solid); flags != 0) {
            return put(place, flags, 0);
        }
        put(place, 0, depth);
    }

private:
    /// There is none for what could be anywhere.
    std::optional<Solid> solid_of(const BoundsArrays& bounds, std::size_t i, const Mat4& model,
                                  const Vec3& origin) const {
        const bool is_round = bounds.radii != nullptr;
        const Vec3 low = {bounds.low.x[i], bounds.low.y[i], bounds.low.z[i]};
        const Vec3 other = is_round ? Vec3{bounds.radii[i], bounds.radii[i], bounds.radii[i]}
                                    : Vec3{bounds.high.x[i], bounds.high.y[i], bounds.high.z[i]};
        if (!is_finite(low) || !is_finite(other) || !is_finite(model)) {
            return std::nullopt;
        }
        const Vec3 middle = is_round ? low : 0.5 * (low + other);
        const Vec3 half = is_round ? other : 0.5 * (other - low);
        const double halves[] = {half.x, half.y, half.z};
        const Vec3 last_row = {model(3, 0), model(3, 1), model(3, 2)};
        const double w = dot(last_row, middle) + model(3, 3);
        // The matrix is taken as affine around the middle, so w must hardly change over the bound.
        if (!(0x1p14 * largest_magnitude(last_row) * largest_magnitude(half) + 0x1p-100 < w)) {
            return std::nullopt;
        }
        const Vec3 placed =
            (rotated_by(model, middle) + Vec3{model(0, 3), model(1, 3), model(2, 3)}) / w;
        const Vec3 center = rotated_by(rotation_, placed + (origin - camera_.position()));
        std::array<Vec3, 3> axes;
        double size = largest_magnitude(center);
        for (std::size_t j = 0; j < 3; ++j) {
            const Vec3 column = Vec3{model(0, j), model(1, j), model(2, j)} - model(3, j) * placed;
            axes[j] = rotated_by(rotation_, halves[j] / w * column);
            size += largest_magnitude(axes[j]);
        }
        return size < farthest_traced ? std::optional(Solid(center, axes, is_round)) : std::nullopt;
    }

    static double farthest_of(const Solid& solid) {
        return portable_length(solid.center()) + solid.radius();
    }

    double nearest_depth_of(const Solid& solid) const {
        const bool by_distance = lens_.depth_is_distance;
        const double farthest = farthest_of(solid);
        const double least = (by_distance ? solid.span_of_distance() : solid.span_of_z()).nearest -
                             motion_bound(camera_).shift_at(by_distance ? 0 : farthest) -
                             0x1p-20 * farthest;
        return by_distance || !lens_.wide ? std::max<double>(least, lens_.nearest) : least;
    }

    void include_everything() {
        low_ = {-no_bound, -no_bound, 0};
        high_ = {no_bound, no_bound, 0};
    }

    FRUSTA_NOINLINE void include(double x, double y, double room) {
        low_ = {std::min(low_.x, x - room), std::min(low_.y, y - room), 0};
        high_ = {std::max(high_.x, x + room), std::max(high_.y, y + room), 0};
    }

    /// Finds the rectangle, or returns the flags of a solid that has none.
    std::uint8_t cover(Solid& solid) {
        low_ = {no_bound, no_bound, 0};
        high_ = {-no_bound, -no_bound, 0};
        const double farthest = farthest_of(solid);
        RangeLimits limits = tracer_.limits_within(farthest);
        limits = {limits.nearest - 0x1p-20 * farthest, limits.farthest + 0x1p-20 * farthest};
        const RangeLimits span = lens_.wide ? solid.span_of_distance() : solid.span_of_z();
        if (span.nearest > limits.farthest) {
            return flag::too_far;
        }
        if (span.farthest < limits.nearest) {
            return span.farthest > 0 ? flag::too_near : flag::behind;
        }
        // So close to a moving camera's path, a face can bulge beyond its own edges.
        if (camera_.moves() &&
            solid.span_of_distance().nearest < 2 * motion_bound(camera_).distance) {
            include_everything();
        } else if (tracer_.may_see(solid.center(), solid.radius())) {
            cover_within(solid, span, limits);
        }
        if (low_.x <= high_.x) {
            return 0;
        }
        const std::uint8_t shared = tracer_.shared_flags(solid.corners());
        return shared != 0 ? shared : flag::behind;
    }

    void cover_within(Solid& solid, RangeLimits span, RangeLimits limits) {
        const bool cut_near = limits.nearest > 0 && span.nearest < limits.nearest;
        const bool cut_far = span.farthest > limits.farthest;
        // A moving camera has no one place to see an outline from.
        const bool outline_only =
            !cut_near && !cut_far && !solid.holds_camera() && !camera_.moves();
        if (!outline_only) {
            solid.square_off();
        }
        const auto take = [&](const TracedPoint& from, const TracedPoint& to) {
            include(from.x, from.y, tracer_.tolerance());
            include(to.x, to.y, tracer_.tolerance());
        };
        bool is_whole = !cut_near && !cut_far && !solid.holds_camera();
        solid.for_each_edge(outline_only, [&](const Vec3& from, const Vec3& to) {
            is_whole = tracer_.trace(from, to, limits, take) && is_whole;
        });
        const auto trace_cut = [&](const Vec3& from, const Vec3& to) {
            tracer_.trace(from, to, {0, farthest_traced}, take);
        };
        if (cut_near) {
            solid.for_each_cut(limits.nearest, lens_.wide, false, trace_cut);
        }
        if (cut_far) {
            solid.for_each_cut(limits.farthest, lens_.wide, true, trace_cut);
        }
        // An outline that is all in view can still surround what a fisheye is blind to.
        if (!is_whole || (lens_.family != LensFamily::spherical &&
                          solid.meets_ray({}, {0, 0, -1}, {0, no_bound}))) {
            cover_outline_of_view(solid, limits);
        }
    }

    void cover_outline_of_view(const Solid& solid, RangeLimits limits) {
        if (!outline_) {
            find_outline();
        }
        for (std::size_t i = 0; i < outline_->size(); ++i) {
            const OutlinePoint& point = (*outline_)[i];
            const Vec3 origin = {origins_[i][0], origins_[i][1], origins_[i][2]};
            const double rate = lens_.wide ? 1 : std::max<double>(point.direction[2], 0x1p-20);
            const double start = lens_.wide ? 0 : origin.z;
            if (solid.meets_ray(origin, point.ray(),
                                {std::max(limits.nearest - start, 0.0) / rate,
                                 (limits.farthest - start) / rate})) {
                include(point.x, point.y, point.pixel_bulge + tracer_.tolerance());
            }
        }
    }

    /// Few boxes need it, so a call finds it only then.
    FRUSTA_NOINLINE void find_outline() {
        outline_ = outline_of_view(camera_, 1, outline_room_);
        for (std::size_t i = 0; i < outline_->size(); ++i) {
            OutlinePoint& point = (*outline_)[i];
            std::ranges::fill(origins_[i], 0.0f);
            if (camera_.moves()) {
                const auto move = [&](Moved moved, float* v) {
                    move_from_exposure(camera_, moved, &point.x, &point.y, 1,
                                       {v, v + 1, v + 2, nullptr});
                };
                move(Moved::points, origins_[i]);
                move(Moved::directions, point.direction);
            }
        }
    }

    FRUSTA_NOINLINE void put(std::size_t place, std::uint8_t flags, double depth) const {
        const PinholeLens& lens = camera_.lens();
        const double edge = image_edge(lens);
        const auto within = [&](double value, double size) {
            return std::clamp(value, edge, edge + size);
        };
        const std::pair<const Strided<float>*, double> results[] = {
            {&out_.min_x, within(low_.x, lens.width)},
            {&out_.min_y, within(low_.y, lens.height)},
            {&out_.max_x, within(high_.x, lens.width)},
            {&out_.max_y, within(high_.y, lens.height)},
            {&out_.nearest_depth, depth},
            {&out_.nearest_w, std::max(depth, 0.0)}};
        for (const auto& [array, value] : results) {
            if (array->wanted()) {
                const float narrow = flags == 0 ? static_cast<float>(value) : 0;
                std::memcpy(element(*array, place), &narrow, sizeof narrow);
            }
        }
        if (out_.flags.wanted()) {
            std::memcpy(element(out_.flags, place), &flags, 1);
        }
    }

    /// Both ends of each side of the image, the rim, and its crossings of those sides.
    static constexpr std::size_t most_outline_points = 8 + rim_samples + 8;

    const CalibratedCamera& camera_;
    const PreparedLens& lens_;
    const ScreenRects& out_;
    Mat4 rotation_;
    LineTracer tracer_;
    Vec3 low_;
    Vec3 high_;
    std::optional<std::span<OutlinePoint>> outline_;
    OutlinePoint outline_room_[most_outline_points];
    float origins_[most_outline_points][3]; // Of their rays, for a camera that moves.
};

} // namespace

Result<void> project_boxes(const CalibratedCamera& camera, const Boxes& boxes,
                           const ScreenRects& out) noexcept {
    const Options& options = camera.options();
    FRUSTA_CHECK(check_bounds(options, boxes), check_rects(boxes.size(), out));
    const Vec3 origin = are_doubles(boxes) ? camera.position() : Vec3{};
    Tasks(options.parallel, boxes.size(), work_of_a_rect).for_each([&](Range range) {
        BoundsLoadStage<Boxes> loader(options, boxes);
        RectFinder finder(camera, out);
        for_each_piece(range, block_size, [&](Range block) {
            const BoundsArrays bounds = loader.fetch(block, origin);
            for (std::size_t i = 0; i < block.count; ++i) {
                finder.write(block.first + i, bounds, i, Mat4::identity(), origin);
            }
        });
    });
    return {};
}

Result<void> project_objects(const CalibratedCamera& camera, const Objects& objects,
                             const ScreenRects& out) noexcept {
    const Options& options = camera.options();
    FRUSTA_CHECK(check_bounds(options, objects), check_rects(objects.size(), out));
    Tasks(options.parallel, objects.size(), work_of_a_rect).for_each([&](Range range) {
        BoundsLoadStage<Objects> loader(options, objects);
        RectFinder finder(camera, out);
        for_each_piece(range, loader.longest(false), [&](Range block) {
            const auto [bounds, models] = loader.fetch(block);
            for (std::size_t i = 0; i < block.count; ++i) {
                finder.write(block.first + i, bounds, i, reference::model_at(models, i), {});
            }
        });
    });
    return {};
}

} // namespace frusta
