#include <frusta/lines.hpp>

#include "exec/delivery.hpp"
#include "math/mapping.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta {
namespace {

using namespace detail;

/// With no `out`, it only counts them in `outlet`.
void pour_lines(const ProjectedMesh& mesh, Range inputs, ScreenLine* out, Outlet& outlet) {
    const auto uncut = [&](const MeshPatch& patch, std::size_t first) {
        std::uint32_t kept[MeshPatch::padded];
        UncutRun run =
            mesh.kernels().keep_uncut(patch.primitives, first, {}, {kept, MeshPatch::padded, 0});
        if (patch.present != nullptr) {
            const auto is_absent = [&](std::uint32_t line) { return !patch.present[line]; };
            run.kept =
                static_cast<std::size_t>(std::remove_if(kept, kept + run.kept, is_absent) - kept);
        }
        outlet.fill(run.kept, [&](std::size_t done, Range place) {
            for (std::size_t i = 0; out != nullptr && i < place.count; ++i) {
                ScreenLine& line = out[place.first + i];
                patch.write_corner(kept[done + i], 0, line.vertices[0]);
                patch.write_corner(kept[done + i], 1, line.vertices[1]);
                line.source = patch.first + kept[done + i];
            }
        });
        return outlet.is_open() ? run.end : ProjectedMesh::stop;
    };
    const auto cut = [&](const MeshPatch& patch, std::size_t line) {
        const SourceVertex ends[] = {mesh.source_vertex(patch, line, 0),
                                     mesh.source_vertex(patch, line, 1)};
        if ((patch.present != nullptr && !patch.present[line]) ||
            is_beyond_one_plane(ends, mesh.clamps_depth())) {
            return;
        }
        mesh.for_each_outline(ends, [&](const Outline& left) {
            outlet.fill(left.count != 0 ? 1 : 0, [&](std::size_t, Range place) {
                if (out != nullptr) {
                    out[place.first] = {{left.corners[0], left.corners[1]},
                                        patch.first + static_cast<std::uint32_t>(line)};
                }
            });
        });
    };
    mesh.walk(inputs, uncut, cut);
}

Result<std::size_t> deliver_lines(const Projector& projector, const Mesh& mesh,
                                  std::span<float> scratch, std::span<ScreenLine> out,
                                  const LineOptions& options, Delivery to) {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
    const Result<IndexSpan> span = check_mesh(projector.options(), mesh, scratch, 2);
    FRUSTA_CHECK(span, sides, check_span(out));
    const ProjectedMesh projected(
        projector, mesh, {2, *sides, MeshDepths::wanted, options.depth_clamp},
        {mesh.line_count(), *span, scratch, projector.options().parallel});
    const auto count = [&](Range inputs) {
        Outlet counter({0, SIZE_MAX});
        pour_lines(projected, inputs, nullptr, counter);
        return counter.total();
    };
    const auto pour = [&](Range inputs, Outlet& outlet) {
        pour_lines(projected, inputs, out.data(), outlet);
    };
    const std::size_t most_each = options.depth_clamp ? max_pieces_per_clamped_line : 1;
    return deliver_poured(projected.workload(most_each), count, pour, out.size(), to);
}

} // namespace

Result<std::size_t> clip_lines(const Projector& projector, const Mesh& mesh,
                               std::span<float> scratch, std::span<ScreenLine> out,
                               const LineOptions& options) noexcept {
    return deliver_lines(projector, mesh, scratch, out, options, Delivery::whole);
}

Result<std::size_t> clip_lines_in_pieces(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch, std::span<ScreenLine> out,
                                         const PieceReceiver& receiver,
                                         const LineOptions& options) noexcept {
    return deliver_lines(projector, mesh, scratch, out, options, receiver);
}

Result<std::size_t> count_clipped_lines(const Projector& projector, const Mesh& mesh,
                                        std::span<float> scratch,
                                        const LineOptions& options) noexcept {
    return deliver_lines(projector, mesh, scratch, {}, options, Delivery::count_only);
}

} // namespace frusta
