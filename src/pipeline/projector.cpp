#include <frusta/projector.hpp>

#include "kernels/reference/compose.hpp"
#include "pipeline/access.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/project.hpp"
#include "pipeline/runner.hpp"
#include "pipeline/tasks.hpp"

namespace frusta {
namespace {

using detail::Access;

template <class T>
bool holds(std::size_t count, const Strided<T>& view, std::size_t stride = sizeof(T)) {
    return view.size() == count && view.stride_bytes() == stride && view.data() != nullptr;
}

// Floats, too few to stream or to share between threads, in a layout that has a loop of its own,
// need nothing of the pipeline but that loop. What passes these tests would pass every check.

bool is_small_job(const Positions& positions, const ScreenPoints& out) {
    const std::size_t count = Access::count(positions);
    return positions.format() == Format::float32 && !Access::is_subset(positions) &&
           Access::fault(positions) == Error::none && count < detail::Tasks::least_work &&
           Access::planes(positions)[0] != nullptr &&
           (!out.inv_w.wanted() || holds(count, out.inv_w)) &&
           (!out.flags.wanted() || holds(count, out.flags));
}

bool is_planar(const Positions& positions) {
    const auto& planes = Access::planes(positions);
    return planes[1] != nullptr && planes[2] != nullptr; // No other layout sets them.
}

bool is_interleaved(const Positions& positions) {
    const std::size_t stride = Access::stride(positions);
    return Access::layout(positions) == Access::Layout::interleaved && stride >= 12 &&
           stride <= 4096;
}

bool is_planar(std::size_t count, const ScreenPoints& out) {
    return holds(count, out.x) && holds(count, out.y) && holds(count, out.depth);
}

bool is_packed(std::size_t count, const ScreenPoints& out) {
    return holds(count, out.x, 12) && holds(count, out.y, 12) && holds(count, out.depth, 12) &&
           out.y.data() == detail::advance(out.x.data(), 4) &&
           out.depth.data() == detail::advance(out.x.data(), 8);
}

// Apart, so that small calls do not pay for its stack frame.
[[gnu::noinline]] Result<Summary>
check_and_project(const Projector& projector, const Positions& positions, const ScreenPoints& out) {
    const detail::Runner& runner = Access::runner(projector);
    FRUSTA_CHECK(detail::check_positions(*runner.table, positions));
    FRUSTA_CHECK(detail::check_screen_points(positions.size(), out));
    return detail::project_all(runner, detail::feed_of(projector, positions), out);
}

} // namespace

Result<Projector> Projector::create(const Mat4& matrix, const Viewport& viewport,
                                    const Conventions& conventions,
                                    const Options& options) noexcept {
    const Result<detail::Runner> runner = detail::resolve(options);
    FRUSTA_CHECK(runner.error());
    Projector projector;
    projector.runner_ = *runner;
    projector.matrix_ = matrix;
    projector.viewport_ = viewport;
    projector.conventions_ = conventions;
    FRUSTA_CHECK(detail::set_viewport(viewport, conventions, projector.projection_));
    FRUSTA_CHECK(projector.prepare_matrix());
    return projector;
}

Result<Projector> Projector::with_model(const Mat4& model) const noexcept {
    Result<Projector> moved = *this;
    moved->matrix_ = matrix_ * model;
    if (const Error error = moved->prepare_matrix(); error != Error::none) {
        moved = error;
    }
    return moved;
}

Error Projector::prepare_matrix() noexcept {
    const kernels::Adaptation adaptation = detail::adaptation_of(viewport_, conventions_);
    return detail::unless(kernels::reference::set_matrix(matrix_, adaptation, projection_),
                          Error::non_finite_matrix);
}

Result<Summary> Projector::project(const Positions& positions,
                                   const ScreenPoints& out) const noexcept {
    if (is_small_job(positions, out) && runner_.options.streaming != Streaming::always) [[likely]] {
        const std::size_t count = Access::count(positions);
        const auto& planes = Access::planes(positions);
        const kernels::ScreenArrays arrays = {out.x.data(),     out.y.data(),     out.depth.data(),
                                              out.inv_w.data(), out.flags.data(), false};
        if (is_planar(positions) && is_planar(count, out)) [[likely]] {
            const auto plane = [&](std::size_t axis) {
                return static_cast<const float*>(planes[axis]);
            };
            return runner_.table->project(projection_, {plane(0), plane(1), plane(2), nullptr},
                                          count, arrays);
        }
        const kernels::Interleaved rows = {static_cast<const std::byte*>(planes[0]),
                                           Access::stride(positions)};
        if (is_interleaved(positions) && is_planar(count, out)) {
            return runner_.table->project_interleaved(projection_, rows, count, arrays);
        }
        if (is_interleaved(positions) && rows.stride == 12 && is_packed(count, out)) {
            return runner_.table->project_packed(projection_, rows, count, arrays);
        }
    }
    return check_and_project(*this, positions, out);
}

} // namespace frusta
