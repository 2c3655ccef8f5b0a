#include <frusta/lines.hpp>

#include "pipeline/checks.hpp"
#include "pipeline/mapping.hpp"
#include "pipeline/projected_mesh.hpp"

namespace frusta {
namespace {

using namespace detail;

/// Without `out`, only counts.
std::size_t clip_range(const ProjectedMesh& mesh, kernels::Reach reach, Range range,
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
            if (mesh.any_flags(line) == 0) {
                add(mesh.screen_vertex(line, 0), mesh.screen_vertex(line, 1), line);
            } else if (const Outline left = mesh.clipped(line, reach); left.count != 0) {
                add(left.corners[0], left.corners[1], line);
            }
        }
    });
    return count;
}

Result<kernels::Reach> check_lines(const Projector& projector, const Mesh& mesh,
                                   std::span<float> scratch, const LineOptions& options) {
    FRUSTA_CHECK(check_mesh(projector, mesh, scratch, 2));
    return reach_of(projector.viewport(), options.guard_band);
}

} // namespace

Result<std::size_t> clip_lines(const Projector& projector, const Mesh& mesh,
                               std::span<float> scratch, std::span<ScreenLine> out,
                               const LineOptions& options) noexcept {
    const Result<kernels::Reach> reach = check_lines(projector, mesh, scratch, options);
    FRUSTA_CHECK(first_error(reach.error(), check_span(out)));
    const ProjectedMesh lines(projector, mesh, scratch, 2);
    return lines.tasks().compact(
        lines.size(), out.size(), [&](Range range) { return clip_range(lines, *reach, range); },
        [&](Range range, Range place) {
            return clip_range(lines, *reach, range, out.data() + place.first);
        });
}

Result<std::size_t> count_clipped_lines(const Projector& projector, const Mesh& mesh,
                                        std::span<float> scratch,
                                        const LineOptions& options) noexcept {
    const Result<kernels::Reach> reach = check_lines(projector, mesh, scratch, options);
    FRUSTA_CHECK(reach.error());
    const ProjectedMesh lines(projector, mesh, scratch, 2);
    return lines.tasks().sum([&](Range range) { return clip_range(lines, *reach, range); });
}

} // namespace frusta
