#include <frusta/projector.hpp>

#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "kernels/dispatch.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"
#include "ops/project/project.hpp"
#include "ops/project/small_job.hpp"

namespace frusta {
namespace {

using namespace detail;

// Apart, so that small calls do not pay for its stack frame.
[[gnu::noinline]] Result<Summary>
check_and_project(const Projector& projector, const Positions& positions, const ScreenPoints& out) {
    const Options& options = projector.options();
    FRUSTA_CHECK(check_positions(options, positions));
    FRUSTA_CHECK(check_screen_points(positions.size(), out));
    return project_all(input_of(projector, positions), out);
}

} // namespace

Result<Projector> Projector::create(const Mat4& matrix, const Viewport& viewport,
                                    const Conventions& conventions,
                                    const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    Projector projector;
    projector.options_ = *resolved;
    projector.kernels_ = &kernels_for<ProjectKernels>(*resolved);
    projector.matrix_ = matrix;
    projector.viewport_ = viewport;
    projector.conventions_ = conventions;
    FRUSTA_CHECK(set_viewport(viewport, conventions, projector.projection_));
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
    const ClipConversion conversion = conversion_of(viewport_, conventions_);
    return unless(set_matrix(matrix_, conversion, projection_), Error::non_finite_matrix);
}

Result<Summary> Projector::project(const Positions& positions,
                                   const ScreenPoints& out) const noexcept {
    const Buffer& in = positions.internal_buffer();
    const auto output = [&](const auto& view) {
        // A faulty view gets a stride that no small job has, and is refused below.
        const bool usable = view.size() == in.count && view.data() != nullptr &&
                            view.stride_bytes() != 0 && view.fault() == Error::none;
        return SmallJob::Output{view.data(),
                                usable ? view.stride_bytes() : (view.wanted() ? SIZE_MAX : 0)};
    };
    if (in.format == Format::float32 && !in.is_subset && in.fault == Error::none &&
        (in.layout == Layout::planar || is_identity(in.decoding.quantized))) [[likely]] {
        const SmallJob job = {{in.first[0], in.first[1], in.first[2]},
                              in.layout == Layout::planar ? 0 : in.stride,
                              in.count,
                              output(out.x),
                              output(out.y),
                              output(out.depth),
                              output(out.inv_w),
                              output(out.flags)};
        if (Summary summary; job.run(*this, summary)) [[likely]] {
            return summary;
        }
    }
    return check_and_project(*this, positions, out);
}

} // namespace frusta
