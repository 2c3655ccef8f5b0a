#include <frusta/world_bounds.hpp>

#include "exec/bounds_load_stage.hpp"
#include "exec/tasks.hpp"
#include "exec/write_stage.hpp"
#include "ops/culling/marking.hpp"

namespace frusta {

using namespace detail;

Result<void> world_boxes(const Objects& objects, const WorldBoxes& out,
                         const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    FRUSTA_CHECK(check_bounds(*resolved, objects),
                 check_outputs(objects.size(), out.min.x, out.min.y, out.min.z, out.max.x,
                               out.max.y, out.max.z));
    const auto& kernels = kernels_for<ObjectKernels>(*resolved);
    Tasks(resolved->parallel, objects.size(), work_of_an_object).for_each([&](Range range) {
        BoundsLoadStage<Objects> loader(*resolved, objects);
        WriteStage low(*resolved, {out.min.x, out.min.y, out.min.z});
        WriteStage high(*resolved, {out.max.x, out.max.y, out.max.z});
        for_each_piece(range, loader.longest(all_direct(low, high)), [&](Range block) {
            kernels.world_boxes(loader.source(block), block.count, low.at(block.first),
                                high.at(block.first));
            low.flush(block);
            high.flush(block);
        });
    });
    return {};
}

Result<void> world_spheres(const Objects& objects, const WorldSpheres& out,
                           const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    const ClipPoints floats = {out.centers.x, out.centers.y, out.centers.z, out.radii};
    FRUSTA_CHECK(check_bounds(*resolved, objects),
                 check_outputs(objects.size(), floats.x, floats.y, floats.z, floats.w));
    const auto& kernels = kernels_for<ObjectKernels>(*resolved);
    Tasks(resolved->parallel, objects.size(), work_of_an_object).for_each([&](Range range) {
        BoundsLoadStage<Objects> loader(*resolved, objects);
        WriteStage writer(*resolved, floats);
        for_each_piece(range, loader.longest(writer.is_direct()), [&](Range block) {
            kernels.world_spheres(loader.source(block), block.count, true, writer.at(block.first));
            writer.flush(block);
        });
    });
    return {};
}

} // namespace frusta
