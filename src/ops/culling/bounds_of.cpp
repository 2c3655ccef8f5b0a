#include <frusta/bounds_of.hpp>

#include "exec/load_stage.hpp"
#include "exec/tasks.hpp"
#include "kernels/extent/table.hpp"

#include <atomic>
#include <functional>
#include <limits>

namespace frusta {
namespace {

using namespace detail;

constexpr double beyond_all = std::numeric_limits<double>::infinity();

PointExtent extent_of(const Options& options, const Positions& positions, Range range) {
    const auto& kernels = kernels_for<ExtentKernels>(options);
    const LoadStage loader(options, positions);
    PointExtent extent = {{beyond_all, beyond_all, beyond_all},
                          {-beyond_all, -beyond_all, -beyond_all}};
    for_each_block(range, loader.is_direct(), [&](Range block) {
        if (loader.is_doubles()) {
            DoubleBlock staged;
            kernels.widen_to_doubles(loader.doubles(block, staged), block.count, extent);
        } else {
            Block staged;
            kernels.widen_to_floats(loader.floats(block, staged), block.count, extent);
        }
    });
    return extent;
}

/// Any task may call this at any time.
template <class Exceeds>
void push_outward(std::atomic<double>& end, double value, Exceeds exceeds) {
    double seen = end.load();
    while (exceeds(value, seen) && !end.compare_exchange_weak(seen, value)) {
    }
}

} // namespace

Result<Box> bounds_of(const Positions& positions, const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    FRUSTA_CHECK(check_positions(*resolved, positions));
    std::atomic<double> low[] = {beyond_all, beyond_all, beyond_all};
    std::atomic<double> high[] = {-beyond_all, -beyond_all, -beyond_all};
    Tasks(resolved->parallel, positions.size()).for_each([&](Range range) {
        const PointExtent extent = extent_of(*resolved, positions, range);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Adding zero turns -0 into +0, so that it does not matter which came first.
            push_outward(low[axis], extent.low[axis] + 0.0, std::less());
            push_outward(high[axis], extent.high[axis] + 0.0, std::greater());
        }
    });
    return Box{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

} // namespace frusta
