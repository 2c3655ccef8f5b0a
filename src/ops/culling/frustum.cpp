#include <frusta/frustum.hpp>

#include "kernels/dispatch.hpp"
#include "math/halfspaces.hpp"
#include "math/mapping.hpp"
#include "math/polyhedra.hpp"
#include "ops/culling/culling.hpp"

namespace frusta {

using namespace detail;

Result<Frustum> Frustum::create(const Mat4& matrix, const Conventions& conventions,
                                const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    const Mat4 to_clip = in_standard_clip(matrix, Viewport::sized(1, 1), conventions);
    FRUSTA_CHECK(resolved, check_conventions(conventions), plain_projection(to_clip));
    Frustum frustum;
    frustum.options_ = *resolved;
    frustum.volume_ = volume_of(to_clip, {1, 1});
    frustum.planes_ = planes_of(to_clip, conventions.reversed_depth);
    return frustum;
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

Result<void> Frustum::classify(const Boxes& boxes, const Strided<Containment>& out) const noexcept {
    return classify_against(options_, volume_, boxes, out);
}

Result<std::size_t> Frustum::cull(const Boxes& boxes,
                                  std::span<std::uint32_t> kept) const noexcept {
    return cull_against(options_, volume_, boxes, IndexDelivery::whole(kept));
}

Result<std::size_t> Frustum::cull_in_pieces(const Boxes& boxes, std::span<std::uint32_t> kept,
                                            const PieceReceiver& receiver) const noexcept {
    return cull_against(options_, volume_, boxes, IndexDelivery::in_pieces(kept, receiver));
}

Result<std::size_t> Frustum::count_kept(const Boxes& boxes) const noexcept {
    return cull_against(options_, volume_, boxes, IndexDelivery::count_only());
}

Result<void> Frustum::classify(const Spheres& spheres,
                               const Strided<Containment>& out) const noexcept {
    return classify_against(options_, volume_, spheres, out);
}

Result<std::size_t> Frustum::cull(const Spheres& spheres,
                                  std::span<std::uint32_t> kept) const noexcept {
    return cull_against(options_, volume_, spheres, IndexDelivery::whole(kept));
}

Result<std::size_t> Frustum::cull_in_pieces(const Spheres& spheres, std::span<std::uint32_t> kept,
                                            const PieceReceiver& receiver) const noexcept {
    return cull_against(options_, volume_, spheres, IndexDelivery::in_pieces(kept, receiver));
}

Result<std::size_t> Frustum::count_kept(const Spheres& spheres) const noexcept {
    return cull_against(options_, volume_, spheres, IndexDelivery::count_only());
}

} // namespace frusta
