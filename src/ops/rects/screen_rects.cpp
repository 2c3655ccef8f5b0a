#include <frusta/screen_rects.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"
#include "ops/rects/rect_projection.hpp"

namespace frusta {

using namespace detail;

Result<void> project_boxes(const Projector& projector, const Boxes& boxes,
                           const ScreenRects& out) noexcept {
    const Options& options = projector.options();
    const auto& kernels = kernels_for<RectKernels>(options);
    const bool doubles =
        boxes.min.format() == Format::float64 || boxes.max.format() == Format::float64;
    FRUSTA_CHECK(check_bounds(options, boxes), unless(!doubles, Error::unsupported_format),
                 check_outputs(boxes.size(), out.min_x, out.min_y, out.max_x, out.max_y,
                               out.nearest_depth, out.flags));

    const RectProjection projection = rect_projection_of(projector, box_tolerance);
    constexpr std::size_t work_each = 16;
    Tasks(options.parallel, boxes.size(), work_each).for_each([&](Range range) {
        BoundsLoadStage<Boxes> loader(options, boxes);
        StagedOutput min_x(out.min_x);
        StagedOutput min_y(out.min_y);
        StagedOutput max_x(out.max_x);
        StagedOutput max_y(out.max_y);
        StagedOutput depth(out.nearest_depth);
        StagedOutput flags(out.flags);
        for_each_piece(range, block_size, [&](Range block) {
            const std::size_t at = block.first;
            kernels.project_boxes(projection, loader.fetch(block), block.count,
                                  {min_x.at(at), min_y.at(at), max_x.at(at), max_y.at(at),
                                   depth.at(at), flags.at(at)});
            flush(block, min_x, min_y, max_x, max_y, depth, flags);
        });
    });
    return {};
}

} // namespace frusta
