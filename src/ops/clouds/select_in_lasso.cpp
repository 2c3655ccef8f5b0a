// The points of a cloud within a polygon on the screen.
#include <frusta/selection.hpp>

#include "exec/delivery.hpp"
#include "ops/clouds/box_sight.hpp"
#include "ops/clouds/cloud_view.hpp"
#include "ops/clouds/select_lasso_grid.hpp"
#include "ops/clouds/selected_list.hpp"

#include <cmath>

namespace frusta {
namespace {

using namespace detail;

/// The corners are in order, and every visible point is between them.
ScreenArea view_area_of(const CloudCamera& viewpoint) {
    if (const auto* const camera = camera_as<CalibratedCamera>(viewpoint)) {
        const LensWindow& window = camera->internal_lens().window;
        return {window.left, window.top, window.right, window.bottom};
    }
    const Viewport& view = camera_as<Projector>(viewpoint)->viewport();
    return {std::min(view.x, view.x + view.width), std::min(view.y, view.y + view.height),
            std::max(view.x, view.x + view.width), std::max(view.y, view.y + view.height)};
}

class LassoSelection {
public:
    LassoSelection(const CloudCamera& viewpoint, const Lasso& lasso, const StoredCloud& cloud)
        : viewpoint_(viewpoint), cloud_(cloud), view_(viewpoint, cloud, {.keeps_far_edges = false}),
          grid_(kernels_for<LassoKernels>(viewpoint.options), lasso, view_area_of(viewpoint)) {}

    /// Lists the selected ones among the stored points of `range`, and returns how many.
    std::size_t operator()(Range range, std::span<std::uint32_t> room) const {
        const auto test = [this](Range points, std::span<std::uint32_t> to) {
            return test_each(points, to);
        };
        if (!cloud_.is_baked()) {
            return test(range, room);
        }
        const auto classify = [&](Range blocks, Containment* out) {
            const BoxProjector projector(viewpoint_, cloud_.baked->origin);
            const BoundsArrays boxes = baked_bounds(*cloud_.baked, blocks.first);
            for (std::size_t i = 0; i < blocks.count; ++i) {
                out[i] = containment_of(projector.sight_of(boxes, i));
            }
        };
        return list_baked(cloud_, range, room, classify, test);
    }

private:
    /// The view drops what it can of the blocks that are left as `crossing`.
    Containment containment_of(const std::optional<BoxSight>& block) const {
        if (!block) {
            return Containment::crossing;
        }
        const ScreenArea view = view_area_of(viewpoint_);
        const double size = std::max({-view.x0, view.x1, -view.y0, view.y1});
        const auto rounded = [&](Interval pixels) {
            return pixels + Interval{0, 4 * float_doubt * (greatest_magnitude(pixels) + size)};
        };
        const Interval x = rounded(block->x);
        const Interval y = rounded(block->y);
        if (!std::isfinite(x.spread + y.spread)) {
            return Containment::crossing;
        }
        const Containment found = grid_.containment_of({x.low(), y.low(), x.high(), y.high()});
        const bool all_visible = block->all_in_range && x.low() > view.x0 && x.high() < view.x1 &&
                                 y.low() > view.y0 && y.high() < view.y1;
        return found == Containment::inside && !all_visible ? Containment::crossing : found;
    }

    std::size_t test_each(Range range, std::span<std::uint32_t> room) const {
        const Options& options = viewpoint_.options;
        std::size_t kept = 0;
        view_.for_each_batch(range, [&](const ProjectedPoints& points, std::size_t count) {
            alignas(cache_line) float inside[largest_point_batch];
            std::uint32_t near_outline[largest_point_batch];
            const std::size_t doubtful = kernels_for<LassoKernels>(options).look_up(
                grid_.cells(), points.x, points.y, count, inside, near_outline);
            for (const std::uint32_t i : std::span(near_outline, doubtful)) {
                inside[i] = static_cast<float>(grid_.holds(points.x[i], points.y[i]));
            }
            constexpr FloatRect ones = {1, 1, 1, 1};
            kept += kernels_for<PointKernels>(options).keep_in_rect(
                ones, inside, inside, {points.index, 0}, count, room_after(room, kept));
        });
        return kept;
    }

    const CloudCamera& viewpoint_;
    const StoredCloud& cloud_;
    CloudView view_;
    LassoGrid grid_;
};

Error check_lasso(const Lasso& lasso) {
    FRUSTA_CHECK(check_span(lasso.corners), check_numbered(lasso.corners.size()),
                 check_enums(lasso.rule));
    const auto fits_floats = [](const ScreenCorner& corner) {
        constexpr double largest = std::numeric_limits<float>::max();
        return std::islessequal(std::abs(corner.x), largest) &&
               std::islessequal(std::abs(corner.y), largest);
    };
    return unless(std::ranges::all_of(lasso.corners, fits_floats), Error::non_finite_value);
}

Result<std::size_t> select_in_lasso(const CameraRef& camera, const Lasso& lasso,
                                    const CloudRef& cloud, std::span<std::uint32_t> selected,
                                    Delivery to) {
    const CloudCamera viewpoint(camera);
    const Result<StoredCloud> stored = StoredCloud::of(cloud, viewpoint.options);
    FRUSTA_CHECK(stored, check_lasso(lasso));
    return deliver_indices({viewpoint.options.parallel, stored->positions.size()}, selected, to,
                           LassoSelection(viewpoint, lasso, *stored));
}

} // namespace

Result<std::size_t> select_points(const CameraRef& camera, const Lasso& lasso,
                                  const CloudRef& cloud,
                                  std::span<std::uint32_t> selected) noexcept {
    return select_in_lasso(camera, lasso, cloud, selected, Delivery::whole);
}

Result<std::size_t> select_points_in_pieces(const CameraRef& camera, const Lasso& lasso,
                                            const CloudRef& cloud,
                                            std::span<std::uint32_t> selected,
                                            const PieceReceiver& receiver) noexcept {
    return select_in_lasso(camera, lasso, cloud, selected, receiver);
}

Result<std::size_t> count_selected(const CameraRef& camera, const Lasso& lasso,
                                   const CloudRef& cloud) noexcept {
    return select_in_lasso(camera, lasso, cloud, {}, Delivery::count_only);
}

} // namespace frusta
