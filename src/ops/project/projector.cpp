#include <frusta/projector.hpp>

#include "base/attributes.hpp"
#include "base/checks.hpp"
#include "exec/small_job.hpp"
#include "math/mapping.hpp"
#include "ops/project/project.hpp"

namespace frusta {
namespace {

using namespace detail;

// Apart, so that small calls do not pay for its stack frame.
FRUSTA_NOINLINE Result<Summary>
project_any_job(const Projector& projector, const Positions& positions, const ScreenPoints& out) {
    const auto with = [&](const Mat4& matrix) {
        return check_and_project(projector.options(), projector.internal_projection(), matrix,
                                 positions, out);
    };
    const Mat4& matrix = projector.matrix();
    return is_doubles(positions.format())
               ? with(in_standard_clip(matrix, projector.viewport(), projector.conventions()))
               : with(matrix);
}

} // namespace

ProjectionInput detail::input_of(const Projector& projector, const Positions& positions) noexcept {
    return input_of(projector, positions, projector.options());
}

ProjectionInput detail::input_of(const Projector& projector, const Positions& positions,
                                 const Options& options) noexcept {
    const LoadStage loader(options, positions);
    const Mat4& matrix = projector.matrix();
    return {loader, projector.internal_projection(),
            loader.is_doubles()
                ? in_standard_clip(matrix, projector.viewport(), projector.conventions())
                : matrix};
}

Result<Summary> Projector::project(const Positions& positions,
                                   const ScreenPoints& out) const noexcept {
    const Buffer& in = positions.internal_buffer();
    AnyOutputs outputs;
    // A sound buffer is no subset, but the compiler does not know that.
    if (FRUSTA_LIKELY(in.is_sound && in.format == Format::float32 && !in.is_subset) &&
        is_small_job(options_, in.count, out, outputs)) {
        return kernels_->project(projection_, vertices_of(positions), in.count, outputs);
    }
    return project_any_job(*this, positions, out);
}

} // namespace frusta
