#include <frusta/frustum.hpp>

#include "base/checks.hpp"
#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/polyhedra.hpp"

#include <algorithm>

namespace frusta {
namespace {

using namespace detail;

Result<Frustum> frustum_of(const Mat4& to_clip, const Conventions& conventions,
                           const Options& resolved) {
    return Result<Frustum>(std::in_place, Internal{}, resolved, volume_of(to_clip, {1, 1}),
                           planes_of(to_clip, conventions.reversed_depth));
}

} // namespace

Frustum::Frustum(Internal, const Options& options, const Volume& volume,
                 const std::array<Plane, 6>& planes) noexcept
    : planes_(planes) {
    options_ = options;
    std::ranges::copy(volume.sides, sides_.begin());
    side_count_ = std::size(volume.sides);
    largest_inside_ = volume.largest_inside;
}

Result<Frustum> Frustum::create(const Mat4& matrix, const Conventions& conventions,
                                const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    const Mat4 to_clip = in_standard_clip(matrix, Viewport::sized(1, 1), conventions);
    FRUSTA_CHECK(resolved, check_conventions(conventions), plain_projection(to_clip));
    return frustum_of(to_clip, conventions, *resolved);
}

Result<Frustum> Frustum::of(const Projector& projector) noexcept {
    if (const std::optional<PreparedView>& view = projector.internal_view()) {
        return Result<Frustum>(std::in_place, Internal{}, projector.options(), view->volume,
                               view->planes);
    }
    const Conventions& conventions = projector.conventions();
    return frustum_of(in_standard_clip(projector.matrix(), projector.viewport(), conventions),
                      conventions, projector.options());
}

Result<std::array<Vec3, 8>> Frustum::corners() const noexcept {
    return corners_between(planes_);
}

} // namespace frusta
