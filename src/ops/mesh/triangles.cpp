#include <frusta/triangles.hpp>

#include "ops/mesh/mesh_triangles.hpp"

namespace frusta {
namespace {

using namespace detail;

class TriangleCulling final : public Listing {
public:
    TriangleCulling(const MeshTriangles& triangles, std::span<std::uint32_t> kept)
        : Listing(triangles.mesh().parallel(),
                  {triangles.mesh().size(), ProjectedMesh::work_per_primitive}, kept),
          triangles_(triangles) {}

private:
    std::size_t list(Range inputs, std::span<std::uint32_t> out) const override {
        std::uint32_t* const numbers = out.empty() ? nullptr : out.data();
        const std::size_t room = out.empty() ? SIZE_MAX : out.size();
        std::size_t kept = 0;
        triangles_.mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                std::uint32_t* const next = numbers != nullptr ? numbers + kept : nullptr;
                const UncutRun run =
                    triangles_.keep_uncut(patch, first, {next, room - kept, patch.first});
                kept += run.kept;
                return run.end;
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                if (triangles_.may_be_seen(patch, triangle)) {
                    reference::append({numbers, room, patch.first}, kept, triangle);
                }
            },
            inputs.count);
        return kept;
    }

    const MeshTriangles& triangles_;
};

class TriangleClipping final : public PieceCompaction {
public:
    TriangleClipping(const MeshTriangles& triangles, std::span<ScreenTriangle> out)
        : PieceCompaction(triangles), out_(out) {}

private:
    std::size_t write(Range inputs, Range place) const override {
        ScreenTriangle* const start = out_.data() + place.first;
        ScreenTriangle* next = start;
        triangles().mesh().walk(
            inputs,
            [&](const MeshPatch& patch, std::size_t first) {
                std::uint32_t kept[MeshPatch::padded];
                const UncutRun run =
                    triangles().keep_uncut(patch, first, {kept, MeshPatch::padded, 0});
                triangles().write_uncut(patch, {kept, run.kept}, next);
                next += run.kept;
                return run.end;
            },
            [&](const MeshPatch& patch, std::size_t triangle) {
                next += triangles().cut(patch, triangle, next);
            });
        return static_cast<std::size_t>(next - start);
    }

    std::span<ScreenTriangle> out_;
};

} // namespace

Result<std::size_t> cull_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<std::uint32_t> kept,
                                   const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(kept));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleCulling(triangles, kept).write_all(kept.size());
    });
}

Result<std::size_t> cull_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<std::uint32_t> kept,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(kept));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleCulling(triangles, kept).write_in_pieces(kept.size(), receiver);
    });
}

Result<std::size_t> count_kept_triangles(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch,
                                         const TriangleOptions& options) noexcept {
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleCulling(triangles, {}).count_all();
    });
}

Result<std::size_t> clip_triangles(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, std::span<ScreenTriangle> out,
                                   const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(out));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleClipping(triangles, out).write_all(out.size());
    });
}

Result<std::size_t> clip_triangles_in_pieces(const Projector& projector, const Mesh& mesh,
                                             std::span<float> scratch,
                                             std::span<ScreenTriangle> out,
                                             const PieceReceiver& receiver,
                                             const TriangleOptions& options) noexcept {
    FRUSTA_CHECK(check_span(out));
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleClipping(triangles, out).write_in_pieces(out.size(), receiver);
    });
}

Result<std::size_t> count_clipped_triangles(const Projector& projector, const Mesh& mesh,
                                            std::span<float> scratch,
                                            const TriangleOptions& options) noexcept {
    return MeshTriangles::with(projector, mesh, scratch, options, [&](const auto& triangles) {
        return TriangleClipping(triangles, {}).count_all();
    });
}

} // namespace frusta
