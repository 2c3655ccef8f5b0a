#include <frusta/lines.hpp>

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "math/mapping.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta {
namespace {

using namespace detail;

class LineClipping final : public Compaction {
public:
    LineClipping(const ProjectedMesh& mesh, ScreenLine* out)
        : Compaction(mesh.parallel(), {mesh.size(), ProjectedMesh::work_per_primitive}),
          mesh_(mesh), out_(out) {}

private:
    std::size_t count(Range inputs) const override { return clip(inputs, nullptr); }
    std::size_t write(Range inputs, Range place) const override {
        return clip(inputs, out_ + place.first);
    }

    static bool is_present(const MeshPatch& patch, std::size_t line) {
        return patch.present == nullptr || patch.present[line];
    }

    /// Without `out`, only counts.
    std::size_t clip(Range inputs, ScreenLine* out) const {
        std::size_t lines = 0;
        const auto uncut = [&](const MeshPatch& patch, std::size_t first) {
            std::uint32_t kept[MeshPatch::padded];
            const UncutRun run = mesh_.kernels().keep_uncut(patch.primitives, first, {},
                                                            {kept, MeshPatch::padded, 0});
            for (const std::uint32_t line : std::span(kept, run.kept)) {
                if (!is_present(patch, line)) {
                    continue;
                }
                if (out != nullptr) {
                    patch.write_corner(line, 0, out[lines].vertices[0]);
                    patch.write_corner(line, 1, out[lines].vertices[1]);
                    out[lines].source = patch.first + line;
                }
                ++lines;
            }
            return run.end;
        };
        const auto cut = [&](const MeshPatch& patch, std::size_t line) {
            const SourceVertex ends[] = {mesh_.source_vertex(patch, line, 0),
                                         mesh_.source_vertex(patch, line, 1)};
            if (!is_present(patch, line) || is_beyond_one_plane(ends)) {
                return;
            }
            const Outline left = mesh_.clipped(ends);
            if (left.count != 0 && out != nullptr) {
                out[lines] = {{left.corners[0], left.corners[1]},
                              patch.first + static_cast<std::uint32_t>(line)};
            }
            lines += left.count != 0 ? 1 : 0;
        };
        mesh_.walk(inputs, uncut, cut);
        return lines;
    }

    const ProjectedMesh& mesh_;
    ScreenLine* out_;
};

/// Checks the arguments and returns `use(job)`.
template <class Use>
Result<std::size_t> with_lines(const Projector& projector, const Mesh& mesh,
                               std::span<float> scratch, std::span<ScreenLine> out,
                               const LineOptions& options, Use use) {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
    const Result<IndexSpan> span = check_mesh(projector, mesh, scratch, 2);
    FRUSTA_CHECK(span, sides, check_span(out));
    const ProjectedMesh projected(projector, mesh, scratch, 2, *span, *sides, MeshDepths::wanted);
    return use(LineClipping(projected, out.data()));
}

} // namespace

Result<std::size_t> clip_lines(const Projector& projector, const Mesh& mesh,
                               std::span<float> scratch, std::span<ScreenLine> out,
                               const LineOptions& options) noexcept {
    return with_lines(projector, mesh, scratch, out, options,
                      [&](const Compaction& job) { return job.write_all(out.size()); });
}

Result<std::size_t> clip_lines_in_pieces(const Projector& projector, const Mesh& mesh,
                                         std::span<float> scratch, std::span<ScreenLine> out,
                                         const PieceReceiver& receiver,
                                         const LineOptions& options) noexcept {
    return with_lines(projector, mesh, scratch, out, options, [&](const Compaction& job) {
        return job.write_in_pieces(out.size(), receiver);
    });
}

Result<std::size_t> count_clipped_lines(const Projector& projector, const Mesh& mesh,
                                        std::span<float> scratch,
                                        const LineOptions& options) noexcept {
    return with_lines(projector, mesh, scratch, {}, options,
                      [](const Compaction& job) { return job.count_all(); });
}

} // namespace frusta
