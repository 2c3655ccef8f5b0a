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
bool is_array_of(std::size_t count, const Strided<T>& view) {
    return view.size() == count && detail::is_contiguous(view) && view.data() != nullptr;
}

/// Float arrays in and out, too few to stream or to share between threads. A call that passes this
/// would pass every check, and needs nothing of the pipeline but its kernel.
bool is_small_and_plain(const Positions& positions, const ScreenPoints& out) {
    const std::size_t count = Access::count(positions);
    const auto& planes = Access::planes(positions);
    return positions.format() == Format::float32 &&
           Access::layout(positions) == Access::Layout::planar && !Access::is_subset(positions) &&
           Access::fault(positions) == Error::none && count < detail::Tasks::least_work &&
           planes[0] != nullptr && planes[1] != nullptr && planes[2] != nullptr &&
           is_array_of(count, out.x) && is_array_of(count, out.y) &&
           is_array_of(count, out.depth) &&
           (!out.inv_w.wanted() || is_array_of(count, out.inv_w)) &&
           (!out.flags.wanted() || is_array_of(count, out.flags));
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
    kernels::reference::set_matrix(matrix_, detail::adaptation_of(viewport_, conventions_),
                                   projection_);
    return detail::check_rows(projection_);
}

Result<Summary> Projector::project(const Positions& positions,
                                   const ScreenPoints& out) const noexcept {
    if (!is_small_and_plain(positions, out) || runner_.options.streaming == Streaming::always) {
        return check_and_project(*this, positions, out);
    }
    const auto plane = [&](std::size_t axis) {
        return static_cast<const float*>(Access::planes(positions)[axis]);
    };
    return runner_.table->project(
        projection_, {plane(0), plane(1), plane(2), nullptr}, Access::count(positions),
        {out.x.data(), out.y.data(), out.depth.data(), out.inv_w.data(), out.flags.data(), false});
}

} // namespace frusta
