#include <frusta/convex_volume.hpp>

#include "base/checks.hpp"
#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/polyhedra.hpp"
#include "math/vec3_math.hpp"

#include <algorithm>

namespace frusta {

using namespace detail;

Result<ConvexVolume> ConvexVolume::of(const Frustum& frustum) noexcept {
    ConvexVolume volume;
    static_cast<CullingVolume&>(volume) = frustum;
    std::ranges::copy(frustum.planes(), volume.planes_.begin());
    volume.plane_count_ = frustum.planes().size();
    return volume;
}

Result<ConvexVolume> ConvexVolume::create(std::span<const Plane> planes,
                                          const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, unless(planes.size() <= max_planes, Error::too_many_planes),
                 check_span(planes));
    ConvexVolume volume;
    volume.sides_[0] = halfspace_of({.normal = {}, .offset = 1});
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const Result<Plane> plane = with_unit_normal(planes[i]);
        FRUSTA_CHECK(plane);
        volume.planes_[i] = *plane;
        volume.sides_[i] = halfspace_of(*plane);
    }
    volume.plane_count_ = planes.size();
    volume.side_count_ = std::max<std::size_t>(planes.size(), 1);
    volume.largest_inside_ = clip_limit;
    volume.options_ = *resolved;
    return volume;
}

Result<ConvexVolume> ConvexVolume::casters(const Frustum& receivers,
                                           const Vec3& light_direction) noexcept {
    const Result<Vec3> light = direction_of(light_direction);
    FRUSTA_CHECK(light);
    const auto swept = [&](const std::array<Plane, 6>& faces) {
        const SweptFrustum bounds = swept_against(faces, *light);
        return create({bounds.planes.data(), bounds.count}, receivers.options());
    };
    // As for a frustum, the planes are the exact ones, and culling leaves room around them.
    const std::span<const Halfspace, 6> sides(receivers.internal_sides().sides, 6);
    const Result<ConvexVolume> culling = swept(faces_with_margin(receivers.planes(), sides));
    Result<ConvexVolume> volume = swept(receivers.planes());
    FRUSTA_CHECK(volume, culling);
    static_cast<CullingVolume&>(*volume) = *culling;
    return volume;
}

} // namespace frusta
