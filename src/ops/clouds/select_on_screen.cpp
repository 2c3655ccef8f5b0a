// The points of a cloud within a rectangle of the screen, and the one at a cursor.
#include <frusta/selection.hpp>

#include "exec/delivery.hpp"
#include "exec/tasks.hpp"
#include "kernels/points/pixel_words.hpp"
#include "ops/clouds/cloud_view.hpp"
#include "ops/clouds/selected_list.hpp"

#include <cmath>
#include <tuple>

namespace frusta {
namespace {

using namespace detail;

/// No point is projected farther out than this, and a float can hold it.
constexpr double farthest_pixel = 0x1p100;

float least_float_from(double edge) {
    const auto nearest = static_cast<float>(std::clamp(edge, -farthest_pixel, farthest_pixel));
    return nearest < edge ? std::nextafter(nearest, std::numeric_limits<float>::max()) : nearest;
}

/// Holds the same floats as `area`, whose corners are in order.
FloatRect floats_within(const ScreenArea& area) {
    return {least_float_from(area.x0), -least_float_from(-area.x1), least_float_from(area.y0),
            -least_float_from(-area.y1)};
}

Result<std::size_t> select_in_area(const CameraRef& camera, const ScreenArea& corners,
                                   const CloudRef& cloud, std::span<std::uint32_t> selected,
                                   Delivery to) {
    const auto& [x0, y0, x1, y1] = corners;
    const CloudCamera viewpoint(camera);
    const Result<StoredCloud> stored = StoredCloud::of(cloud, viewpoint.options);
    FRUSTA_CHECK(stored, unless(std::isfinite(x0) && std::isfinite(y0) && std::isfinite(x1) &&
                                    std::isfinite(y1),
                                Error::non_finite_value));
    const ScreenArea area = {std::min(x0, x1), std::min(y0, y1), std::max(x0, x1),
                             std::max(y0, y1)};
    const FloatRect rect = floats_within(area);
    CloudView view(viewpoint, *stored);
    view.narrow_to(area);
    const auto list = [&](Range range, std::span<std::uint32_t> room) {
        std::size_t kept = 0;
        view.for_each_batch(range, [&](const ProjectedPoints& points, std::size_t count) {
            kept += kernels_for<PointKernels>(viewpoint.options)
                        .keep_in_rect(rect, points.x, points.y, {points.index, 0}, count,
                                      room_after(room, kept));
        });
        return kept;
    };
    return deliver_indices({viewpoint.options.parallel, stored->positions.size()}, selected, to,
                           list);
}

/// Keeps the best of the points that it is offered.
class Picker {
public:
    struct Candidate {
        PickedPoint point;
        std::uint32_t key; ///< As in an image: the least is the nearest.
    };

    explicit Picker(const Cursor& cursor) : cursor_(cursor) {}

    void offer(const Candidate& candidate) {
        if (squared_distance(candidate.point) <= cursor_.radius * cursor_.radius &&
            (!has_found() || rank_of(candidate) < rank_of(best_))) {
            best_ = candidate;
        }
    }

    bool has_found() const { return best_.point.index != PointImage::no_point; }
    const Candidate& best() const { return best_; }

private:
    double squared_distance(const PickedPoint& point) const {
        const double across = point.x - cursor_.x;
        const double down = point.y - cursor_.y;
        return across * across + down * down;
    }

    std::tuple<double, double, std::uint32_t> rank_of(const Candidate& candidate) const {
        const PickedPoint& point = candidate.point;
        const double aside = squared_distance(point);
        const double away = candidate.key;
        return cursor_.prefer == Prefer::nearest_cursor ? std::tuple(aside, away, point.index)
                                                        : std::tuple(away, aside, point.index);
    }

    const Cursor& cursor_;
    Candidate best_ = {{PointImage::no_point}, 0};
};

} // namespace

Result<std::size_t> select_points(const CameraRef& camera, const ScreenArea& area,
                                  const CloudRef& cloud,
                                  std::span<std::uint32_t> selected) noexcept {
    return select_in_area(camera, area, cloud, selected, Delivery::whole);
}

Result<std::size_t> select_points_in_pieces(const CameraRef& camera, const ScreenArea& area,
                                            const CloudRef& cloud,
                                            std::span<std::uint32_t> selected,
                                            const PieceReceiver& receiver) noexcept {
    return select_in_area(camera, area, cloud, selected, receiver);
}

Result<std::size_t> count_selected(const CameraRef& camera, const ScreenArea& area,
                                   const CloudRef& cloud) noexcept {
    return select_in_area(camera, area, cloud, {}, Delivery::count_only);
}

Result<std::optional<PickedPoint>> pick_point(const CameraRef& camera, const Cursor& cursor,
                                              const CloudRef& cloud) noexcept {
    const CloudCamera viewpoint(camera);
    const Result<StoredCloud> stored = StoredCloud::of(cloud, viewpoint.options);
    FRUSTA_CHECK(
        stored, check_enums(cursor.prefer), unless(cursor.radius >= 0, Error::invalid_size),
        unless(std::isfinite(cursor.x) && std::isfinite(cursor.y), Error::non_finite_value));
    const double reach = cursor.radius + 1; // The circle decides, however this square rounds.
    const ScreenArea area = {cursor.x - reach, cursor.y - reach, cursor.x + reach,
                             cursor.y + reach};
    const FloatRect rect = floats_within(area);
    CloudView view(viewpoint, *stored, {.extra = ViewRequest::Extra::depth});
    view.narrow_to(area);
    const std::uint32_t key_flip = key_flip_for(viewpoint.nearness.scale());

    Picker::Candidate best_of_each[Tasks::most]; // With `no_point` for a task that found none.
    const Tasks tasks(viewpoint.options.parallel, stored->positions.size());
    tasks.run([&](std::size_t task, Range range) {
        Picker picker(cursor);
        view.for_each_batch(range, [&](const ProjectedPoints& points, std::size_t count) {
            std::uint32_t close[largest_point_batch];
            const std::size_t found = kernels_for<PointKernels>(viewpoint.options)
                                          .keep_in_rect(rect, points.x, points.y, {nullptr, 0},
                                                        count, {close, largest_point_batch});
            for (const std::uint32_t i : std::span(close, found)) {
                picker.offer({{points.index[i], points.x[i], points.y[i], points.depth[i]},
                              key_of_nearness(points.nearness[i], key_flip)});
            }
        });
        best_of_each[task] = picker.best();
    });
    Picker picker(cursor);
    for (const Picker::Candidate& best : std::span(best_of_each, tasks.count())) {
        if (best.point.index != PointImage::no_point) {
            picker.offer(best);
        }
    }
    return picker.has_found() ? std::optional(picker.best().point) : std::nullopt;
}

} // namespace frusta
