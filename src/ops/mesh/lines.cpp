#include <frusta/lines.hpp>

#include "exec/delivery.hpp"
#include "math/mapping.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta {
namespace {

using namespace detail;

bool is_present(const MeshPatch& patch, std::size_t line) {
    return patch.present == nullptr || patch.present[line];
}

/// Writes as many as fit, and returns how many there are.
std::size_t clip_range(const ProjectedMesh& mesh, Range inputs, std::span<ScreenLine> out) {
    std::size_t lines = 0;
    const auto uncut = [&](const MeshPatch& patch, std::size_t first) {
        std::uint32_t kept[MeshPatch::padded];
        const UncutRun run =
            mesh.kernels().keep_uncut(patch.primitives, first, {}, {kept, MeshPatch::padded, 0});
        for (const std::uint32_t line : std::span(kept, run.kept)) {
            if (!is_present(patch, line)) {
                continue;
            }
            if (lines < out.size()) {
                patch.write_corner(line, 0, out[lines].vertices[0]);
                patch.write_corner(line, 1, out[lines].vertices[1]);
                out[lines].source = patch.first + line;
            }
            ++lines;
        }
        return run.end;
    };
    const auto cut = [&](const MeshPatch& patch, std::size_t line) {
        const SourceVertex ends[] = {mesh.source_vertex(patch, line, 0),
                                     mesh.source_vertex(patch, line, 1)};
        if (!is_present(patch, line) || is_beyond_one_plane(ends)) {
            return;
        }
        const Outline left = mesh.clipped(ends);
        if (left.count != 0 && lines < out.size()) {
            out[lines] = {{left.corners[0], left.corners[1]},
                          patch.first + static_cast<std::uint32_t>(line)};
        }
        lines += left.count != 0 ? 1 : 0;
    };
    mesh.walk(inputs, uncut, cut);
    return lines;
}

Result<std::size_t> deliver_lines(const Projector& projector, const Mesh& mesh,
                                  std::span<float> scratch, std::span<ScreenLine> out,
                                  const LineOptions& options, Delivery to) {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
    const Result<IndexSpan> span = check_mesh(projector, mesh, scratch, 2);
    FRUSTA_CHECK(span, sides, check_span(out));
    const ProjectedMesh projected(projector, mesh, scratch, 2, *span, *sides, MeshDepths::wanted);
    const auto count = [&](Range inputs) { return clip_range(projected, inputs, {}); };
    const auto write = [&](Range inputs, Range place) {
        return clip_range(projected, inputs, out.subspan(place.first, place.count));
    };
    return deliver({projected.workload(), count, write}, out.size(), to);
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
