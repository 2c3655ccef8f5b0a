#include <frusta/projector.hpp>

#include "base/attributes.hpp"
#include "base/checks.hpp"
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
    if (Summary summary; try_small_floats(*this, positions, out, summary)) [[likely]] {
        return summary;
    }
    return project_any_job(*this, positions, out);
}

} // namespace frusta
