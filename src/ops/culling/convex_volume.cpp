#include <frusta/convex_volume.hpp>

#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/polyhedra.hpp"
#include "math/vec3_math.hpp"
#include "ops/culling/culling.hpp"

namespace frusta {

using namespace detail;

Result<ConvexVolume> ConvexVolume::of(const Frustum& frustum) noexcept {
    ConvexVolume volume;
    std::ranges::copy(frustum.planes(), volume.planes_.begin());
    std::ranges::copy(frustum.internal_volume().sides, volume.sides_.begin());
    volume.plane_count_ = frustum.planes().size();
    volume.largest_inside_ = frustum.internal_volume().largest_inside;
    volume.options_ = frustum.options();
    return volume;
}

Result<ConvexVolume> ConvexVolume::create(std::span<const Plane> planes,
                                          const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, unless(planes.size() <= max_planes, Error::too_many_planes),
                 check_span(planes));
    ConvexVolume volume;
    // The kernels need one side, even if there is no plane.
    volume.sides_[0] = halfspace_of({.normal = {}, .offset = 1});
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const Result<Plane> plane = with_unit_normal(planes[i]);
        FRUSTA_CHECK(plane);
        volume.planes_[i] = *plane;
        volume.sides_[i] = halfspace_of(*plane);
    }
    volume.plane_count_ = planes.size();
    volume.largest_inside_ = clip_limit;
    volume.options_ = *resolved;
    return volume;
}

Result<ConvexVolume> ConvexVolume::casters(const Frustum& receivers,
                                           const Vec3& light_direction) noexcept {
    const Result<Vec3> light = direction_of(light_direction);
    FRUSTA_CHECK(light);
    const SweptFrustum swept = swept_against(receivers.planes(), *light);
    return create({swept.planes.data(), swept.count}, receivers.options());
}

Result<void> ConvexVolume::classify(const Boxes& boxes,
                                    const Strided<Containment>& out) const noexcept {
    return classify_against(options_, internal_sides(), boxes, out);
}

Result<std::size_t> ConvexVolume::cull(const Boxes& boxes,
                                       std::span<std::uint32_t> kept) const noexcept {
    return cull_against(options_, internal_sides(), boxes, IndexDelivery::whole(kept));
}

Result<std::size_t> ConvexVolume::cull_in_pieces(const Boxes& boxes, std::span<std::uint32_t> kept,
                                                 const PieceReceiver& receiver) const noexcept {
    return cull_against(options_, internal_sides(), boxes,
                        IndexDelivery::in_pieces(kept, receiver));
}

Result<std::size_t> ConvexVolume::count_kept(const Boxes& boxes) const noexcept {
    return cull_against(options_, internal_sides(), boxes, IndexDelivery::count_only());
}

Result<void> ConvexVolume::classify(const Spheres& spheres,
                                    const Strided<Containment>& out) const noexcept {
    return classify_against(options_, internal_sides(), spheres, out);
}

Result<std::size_t> ConvexVolume::cull(const Spheres& spheres,
                                       std::span<std::uint32_t> kept) const noexcept {
    return cull_against(options_, internal_sides(), spheres, IndexDelivery::whole(kept));
}

Result<std::size_t> ConvexVolume::cull_in_pieces(const Spheres& spheres,
                                                 std::span<std::uint32_t> kept,
                                                 const PieceReceiver& receiver) const noexcept {
    return cull_against(options_, internal_sides(), spheres,
                        IndexDelivery::in_pieces(kept, receiver));
}

Result<std::size_t> ConvexVolume::count_kept(const Spheres& spheres) const noexcept {
    return cull_against(options_, internal_sides(), spheres, IndexDelivery::count_only());
}

Result<void> ConvexVolume::classify(const Positions& points,
                                    const Strided<Containment>& out) const noexcept {
    return classify_against(options_, internal_sides(), points, out);
}

Result<std::size_t> ConvexVolume::cull(const Positions& points,
                                       std::span<std::uint32_t> kept) const noexcept {
    return cull_against(options_, internal_sides(), points, IndexDelivery::whole(kept));
}

Result<std::size_t> ConvexVolume::cull_in_pieces(const Positions& points,
                                                 std::span<std::uint32_t> kept,
                                                 const PieceReceiver& receiver) const noexcept {
    return cull_against(options_, internal_sides(), points,
                        IndexDelivery::in_pieces(kept, receiver));
}

Result<std::size_t> ConvexVolume::count_kept(const Positions& points) const noexcept {
    return cull_against(options_, internal_sides(), points, IndexDelivery::count_only());
}

} // namespace frusta
