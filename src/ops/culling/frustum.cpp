#include <frusta/frustum.hpp>

#include "base/checks.hpp"
#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/polyhedra.hpp"

#include <algorithm>

namespace frusta {

using namespace detail;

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
    return Result<Frustum>(std::in_place, Internal{}, *resolved, volume_of(to_clip, {1, 1}),
                           planes_of(to_clip, conventions.reversed_depth));
}

Result<Frustum> Frustum::of(const Projector& projector) noexcept {
    Result<Frustum> frustum =
        create(projector.matrix(), projector.conventions(), projector.options());
    if (frustum && projector.viewport().height < 0) {
        std::swap(frustum->planes_[2], frustum->planes_[3]); // The picture is flipped.
    }
    return frustum;
}

Result<std::array<Vec3, 8>> Frustum::corners() const noexcept {
    return corners_between(planes_);
}

} // namespace frusta
