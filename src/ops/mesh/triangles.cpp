#include <frusta/triangles.hpp>

#include "ops/mesh/mesh_triangles.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Several in a row are faster than each in its turn: their loads wait for memory together.
void drop_hidden(const MeshTriangles& triangles, const MeshPatch& patch, PassedOver& passed) {
    std::size_t left = 0;
    for (std::size_t i = 0; i < passed.count; ++i) {
        passed.triangles[left] = passed.triangles[i];
        passed.kept_before[left] = passed.kept_before[i];
        left += triangles.may_be_seen(patch, passed.triangles[i]) ? 1U : 0U;
    }
    passed.count = left;
}

/// From the back, so that each of `numbers` moves once. There is room after them.
void insert(const PassedOver& passed, std::uint32_t first, std::span<std::uint32_t> numbers) {
    std::uint32_t* end = numbers.data() + numbers.size();
    for (std::size_t i = passed.count; i != 0; --i) {
        std::uint32_t* const place = numbers.data() + passed.kept_before[i - 1];
        std::move_backward(place, end, end + i);
        place[i - 1] = first + passed.triangles[i - 1];
        end = place;
    }
}

/// As a Lister.
std::size_t cull_range(const MeshTriangles& triangles, Range inputs,
                       std::span<std::uint32_t> room) {
    const ProjectedMesh& mesh = triangles.mesh();
    std::size_t kept = 0;
    mesh.for_each_patch(inputs, inputs.count, [&](const MeshPatch& patch) {
        for (std::size_t next = 0; next < patch.primitives.count;) {
            const KeptList list = list_after(room, kept, patch.first);
            PassedOver passed;
            passed.count = 0;
            const UncutRun run = mesh.kernels().keep_passing_over(
                patch.primitives, next, triangles.kept_signs(), list, &passed);
            drop_hidden(triangles, patch, passed);
            kept += run.kept + passed.count;
            if (kept <= room.size()) {
                insert(passed, patch.first, {list.numbers, run.kept});
            }
            next = run.end;
        }
    });
    return kept;
}

void pour_triangles(const MeshTriangles& triangles, Range inputs, ScreenTriangle* out,
                    Outlet& outlet) {
    triangles.mesh().walk(
        inputs,
        [&](const MeshPatch& patch, std::size_t first) {
            std::uint32_t kept[MeshPatch::padded];
            const UncutRun run = triangles.keep_uncut(patch, first, {kept, MeshPatch::padded, 0});
            outlet.fill(run.kept, [&](std::size_t done, Range place) {
                triangles.write_uncut(patch, {kept + done, place.count}, out + place.first);
            });
            return outlet.is_open() ? run.end : ProjectedMesh::stop;
        },
        [&](const MeshPatch& patch, std::size_t triangle) {
            triangles.pour_cut(patch, triangle, outlet,
                               [&](std::span<const ScreenTriangle> pieces, std::size_t first) {
                                   std::ranges::copy(pieces, out + first);
                               });
        });
}

Result<std::size_t> deliver_kept(const Projector& projector, const Mesh& mesh,
                                 std::span<float> scratch, std::span<std::uint32_t> kept,
                                 TriangleOptions options, Delivery to) {
    // Nothing is cut, so pixels this far out still tell which way a triangle faces.
    constexpr double least_guard_band = 8192;
    if (options.guard_band >= 0) {
        options.guard_band = std::max(options.guard_band, least_guard_band);
    }
    FRUSTA_CHECK(check_span(kept));
    const auto use = [&](const MeshTriangles& triangles) {
        const auto list = [&](Range inputs, std::span<std::uint32_t> room) {
            return cull_range(triangles, inputs, room);
        };
        return deliver_indices(triangles.mesh().workload(), kept, to, list);
    };
    return MeshTriangles::with(projector, mesh, scratch, options, MeshDepths::skipped, use);
}

Result<std::size_t> deliver_triangles(const Projector& projector, const Mesh& mesh,
                                      std::span<float> scratch, std::span<ScreenTriangle> out,
                                      const TriangleOptions& options, Delivery to) {
    FRUSTA_CHECK(check_span(out));
    const auto use = [&](const MeshTriangles& triangles) {
        const auto pour = [&](Range inputs, Outlet& outlet) {
            pour_triangles(triangles, inputs, out.data(), outlet);
        };
        return triangles.deliver_clipped(pour, out.size(), to);
    };
    return MeshTriangles::with(projector, mesh, scratch, options, MeshDepths::wanted, use);
}

} // namespace

Result<std::size_t> cull_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<std::uint32_t> kept,
                                   const TriangleOptions& options) noexcept {
    return deliver_kept(projector, mesh, scratch, kept, options, Delivery::whole);
}

Result<std::size_t> cull_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<std::uint32_t> kept,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    return deliver_kept(projector, mesh, scratch, kept, options, receiver);
}

Result<std::size_t> count_kept_triangles(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch,
                                         const TriangleOptions& options) noexcept {
    return deliver_kept(projector, mesh, scratch, {}, options, Delivery::count_only);
}

Result<std::size_t> clip_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<ScreenTriangle> out,
                                   const TriangleOptions& options) noexcept {
    return deliver_triangles(projector, mesh, scratch, out, options, Delivery::whole);
}

Result<std::size_t> clip_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<ScreenTriangle> out,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    return deliver_triangles(projector, mesh, scratch, out, options, receiver);
}

Result<std::size_t> count_clipped_triangles(const Projector& projector, const Mesh& mesh,
                                            std::span<float> scratch,
                                            const TriangleOptions& options) noexcept {
    return deliver_triangles(projector, mesh, scratch, {}, options, Delivery::count_only);
}

} // namespace frusta
