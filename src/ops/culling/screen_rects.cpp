#include <frusta/screen_rects.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"
#include "ops/culling/rect_projection.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Calls `project(block, bounds, rects)` for each block, over the caller's threads.
template <class Bounds, class Project>
void for_each_rect_block(const Options& options, const Bounds& bounds, const ScreenRects& out,
                         Project project) {
    constexpr std::size_t work_each = 16;
    Tasks(options.parallel, bounds.size(), work_each).for_each([&](Range range) {
        BoundsLoadStage<Bounds> loader(options, bounds);
        StagedOutput min_x(out.min_x);
        StagedOutput min_y(out.min_y);
        StagedOutput max_x(out.max_x);
        StagedOutput max_y(out.max_y);
        StagedOutput depth(out.nearest_depth);
        StagedOutput flags(out.flags);
        StagedOutput w(out.nearest_w);
        for_each_piece(range, loader.longest(false), [&](Range block) {
            const std::size_t at = block.first;
            project(block, loader.fetch(block),
                    RectArrays{min_x.at(at), min_y.at(at), max_x.at(at), max_y.at(at),
                               depth.if_wanted(at), flags.if_wanted(at), w.if_wanted(at)});
            flush(block, min_x, min_y, max_x, max_y, depth, flags, w);
        });
    });
}

} // namespace

Result<void> project_boxes(const Projector& projector, const Boxes& boxes,
                           const ScreenRects& out) noexcept {
    const Options& options = projector.options();
    const bool doubles = is_doubles(boxes.min.format()) || is_doubles(boxes.max.format());
    FRUSTA_CHECK(check_bounds(options, boxes), unless(!doubles, Error::unsupported_format),
                 check_rects(boxes.size(), out));

    const auto& kernels = kernels_for<RectKernels>(options);
    const RectProjection projection = rect_projection_of(projector, box_tolerance);
    for_each_rect_block(options, boxes, out,
                        [&](Range block, const BoundsArrays& in, const RectArrays& rects) {
                            kernels.project_boxes(projection, in, block.count, rects);
                        });
    return {};
}

Result<void> project_objects(const Projector& projector, const Objects& objects,
                             const ScreenRects& out) noexcept {
    const Options& options = projector.options();
    FRUSTA_CHECK(check_bounds(options, objects), check_rects(objects.size(), out));

    const auto& kernels = kernels_for<RectKernels>(options);
    const RectProjection projection = rect_projection_of(projector, object_tolerance);
    for_each_rect_block(
        options, objects, out, [&](Range block, const auto& in, const RectArrays& rects) {
            kernels.project_objects(projection, in.first, in.second, block.count, rects);
        });
    return {};
}

} // namespace frusta
