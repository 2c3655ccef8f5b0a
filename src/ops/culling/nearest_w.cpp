#include <frusta/level_of_detail.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"
#include "math/view_geometry.hpp"
#include "ops/culling/marking.hpp"
#include "ops/culling/viewpoint.hpp"

namespace frusta {
namespace {

using namespace detail;

template <class Bounds>
Result<void> find_nearest_w(const Projector& projector, const Bounds& bounds,
                            const Strided<float>& nearest) {
    constexpr bool of_objects = std::is_same_v<Bounds, Objects>;
    using Kernels = std::conditional_t<of_objects, ObjectKernels, LodKernels>;
    const Options& options = projector.options();
    FRUSTA_CHECK(check_bounds(options, bounds), check_outputs(bounds.size(), nearest));
    const Vec3 origin = origin_for(projector, are_doubles(bounds));
    const float* const w = projector.internal_projection().rows[3];
    const float row[] = {w[0], w[1], w[2],
                         static_cast<float>(row_at(projector.matrix(), 3, origin)),
                         static_cast<float>(portable_length({w[0], w[1], w[2]}))};
    const auto& kernels = kernels_for<Kernels>(options);
    Tasks(options.parallel, bounds.size(), of_objects ? work_of_an_object : 1)
        .for_each([&](Range range) {
            BoundsLoadStage<Bounds> loader(options, bounds);
            StagedOutput out(nearest);
            for_each_piece(range, loader.longest(out.is_direct()), [&](Range block) {
                kernels.least_of_row(row, loader.source(block, origin), block.count,
                                     out.at(block.first));
                out.flush(block);
            });
        });
    return {};
}

} // namespace

Result<void> nearest_w(const Projector& projector, const Spheres& spheres,
                       const Strided<float>& out) noexcept {
    return find_nearest_w(projector, spheres, out);
}

Result<void> nearest_w(const Projector& projector, const Boxes& boxes,
                       const Strided<float>& out) noexcept {
    return find_nearest_w(projector, boxes, out);
}

Result<void> nearest_w(const Projector& projector, const Objects& objects,
                       const Strided<float>& out) noexcept {
    return find_nearest_w(projector, objects, out);
}

} // namespace frusta
