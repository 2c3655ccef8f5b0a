#include <frusta/lines.hpp>

#include "base/checks.hpp"
#include "exec/compaction.hpp"
#include "math/mapping.hpp"
#include "ops/mesh/projected_mesh.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Without `out`, only counts.
std::size_t clip_range(const ProjectedMesh& mesh, SideLimits sides, Range range,
                       ScreenLine* out = nullptr) {
    std::size_t count = 0;
    const auto add = [&](const ScreenVertex& start, const ScreenVertex& end, std::uint32_t line) {
        if (out != nullptr) {
            out[count] = {{start, end}, line};
        }
        ++count;
    };
    for_each_piece(range, ProjectedMesh::piece_size, [&](Range piece) {
        std::uint32_t numbers[ProjectedMesh::piece_size];
        for (const std::uint32_t line : std::span(numbers, mesh.keep(piece, numbers).count)) {
            if (!mesh.needs_clipper(line)) {
                add(mesh.screen_vertex(line, 0), mesh.screen_vertex(line, 1), line);
                continue;
            }
            const SourceVertex ends[] = {mesh.source_vertex(line, 0), mesh.source_vertex(line, 1)};
            if (is_beyond_one_plane(ends)) {
                continue;
            }
            if (const Outline left = clip(ends, mesh.projection(), sides); left.count != 0) {
                add(left.corners[0], left.corners[1], line);
            }
        }
    });
    return count;
}

class LineClipping final : public Compaction {
public:
    LineClipping(const Projector& projector, const ProjectedMesh& mesh, SideLimits sides,
                 ScreenLine* out)
        : Compaction(projector.options().parallel,
                     {mesh.size(), ProjectedMesh::work_per_primitive}),
          mesh_(mesh), sides_(sides), out_(out) {}

private:
    std::size_t count(Range inputs) const override { return clip_range(mesh_, sides_, inputs); }
    std::size_t write(Range inputs, Range place) const override {
        return clip_range(mesh_, sides_, inputs, out_ + place.first);
    }

    const ProjectedMesh& mesh_;
    SideLimits sides_;
    ScreenLine* out_;
};

/// Checks the arguments and returns `use(job)`.
template <class Use>
Result<std::size_t> with_lines(const Projector& projector, const Mesh& mesh,
                               std::span<float> scratch, std::span<ScreenLine> out,
                               const LineOptions& options, Use use) {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
    FRUSTA_CHECK(check_mesh(projector, mesh, scratch, 2), sides, check_span(out));
    return use(LineClipping(projector, ProjectedMesh(projector, mesh, scratch, 2, *sides), *sides,
                            out.data()));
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
