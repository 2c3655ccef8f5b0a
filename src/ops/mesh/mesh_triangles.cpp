#include "ops/mesh/mesh_triangles.hpp"

#include "math/mapping.hpp"

namespace frusta::detail {
namespace {

int sign_of(double value) {
    return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

} // namespace

Result<MeshRequest> request_for(const Projector& projector, const TriangleOptions& options,
                                MeshDepths depths) noexcept {
    const Result<SideLimits> sides = side_limits_of(projector.viewport(), options.guard_band);
    FRUSTA_CHECK(sides, check_enums(options.cull), check_enums(options.front));
    return MeshRequest{3, *sides, depths, options.depth_clamp};
}

Result<std::size_t>
MeshTriangles::with(const Projector& projector, const Mesh& mesh, std::span<float> scratch,
                    const TriangleOptions& options, MeshDepths depths,
                    FunctionRef<Result<std::size_t>(const MeshTriangles&)> use) noexcept {
    const Result<MeshRequest> request = request_for(projector, options, depths);
    FRUSTA_CHECK(request);
    const Result<IndexSpan> span = check_mesh(projector.options(), mesh, scratch, 3);
    FRUSTA_CHECK(span);
    const ProjectedMesh projected(
        projector, mesh, *request,
        {mesh.triangle_count(), *span, scratch, projector.options().parallel});
    return use(MeshTriangles(projected, projector.conventions(), options));
}

void MeshTriangles::write_uncut(const MeshPatch& patch, std::span<const std::uint32_t> kept,
                                ScreenTriangle* out) const noexcept {
    // Copies, because the compiler must assume that the stores change the originals.
    MeshPatch from = patch;
    from.primitives.corners_each = 3;
    const MeshTriangles local = *this;
    for (const std::uint32_t triangle : kept) {
        auto& [a, b, c] = out->vertices;
        from.write_corner(triangle, 0, a);
        from.write_corner(triangle, 1, b);
        from.write_corner(triangle, 2, c);
        out->source = from.first + triangle;
        out->front_facing = local.cull_ == Cull::none
                                ? local.is_front(reference::doubled_area(a, b, c))
                                : local.cull_ == Cull::back;
        ++out;
    }
}

MeshTriangles::Source MeshTriangles::source_of(const MeshPatch& patch, std::size_t triangle) const {
    return {mesh_.source_vertex(patch, triangle, 0), mesh_.source_vertex(patch, triangle, 1),
            mesh_.source_vertex(patch, triangle, 2)};
}

/// 0 for a triangle that cannot be seen.
int MeshTriangles::area_sign(const Source& source) const {
    const double turn = orientation(source[0].clip, source[1].clip, source[2].clip);
    return is_beyond_one_plane(source, mesh_.clamps_depth())
               ? 0
               : counter_clockwise_sign_ * sign_of(turn);
}

bool MeshTriangles::may_be_seen(const MeshPatch& patch, std::size_t triangle) const noexcept {
    return keeps(area_sign(source_of(patch, triangle)));
}

std::size_t MeshTriangles::cut(const MeshPatch& patch, std::size_t triangle,
                               std::span<ScreenTriangle> out) const noexcept {
    const Source source = source_of(patch, triangle);
    const int sign = area_sign(source);
    if (!keeps(sign)) {
        return 0;
    }
    const std::size_t most = most_pieces_per_triangle(mesh_.clamps_depth());
    std::size_t count = 0;
    mesh_.for_each_outline(source, [&](const Outline& outline) {
        const ScreenVertex* corners = outline.corners;
        for (std::size_t i = 2; i < outline.count && count < most; ++i) {
            // Rounding can flatten or flip a sliver. Its neighbours cover what it would have.
            if (sign_of(reference::doubled_area(corners[0], corners[i - 1], corners[i])) != sign) {
                continue;
            }
            if (count < out.size()) {
                out[count] = {{corners[0], corners[i - 1], corners[i]},
                              patch.first + static_cast<std::uint32_t>(triangle),
                              sign == front_sign_};
            }
            ++count;
        }
    });
    return count;
}

std::size_t MeshTriangles::count_clipped(Range inputs) const noexcept {
    std::size_t pieces = 0;
    mesh_.walk(
        inputs,
        [&](const MeshPatch& patch, std::size_t first) {
            const UncutRun run = keep_uncut(patch, first, {nullptr, SIZE_MAX, 0});
            pieces += run.kept;
            return run.end;
        },
        [&](const MeshPatch& patch, std::size_t triangle) { pieces += cut(patch, triangle, {}); },
        inputs.count);
    return pieces;
}

Result<std::size_t> MeshTriangles::deliver_clipped(Pour pour, std::size_t room,
                                                   Delivery to) const noexcept {
    return deliver_poured(
        mesh_.workload(most_pieces_per_triangle(mesh_.clamps_depth())),
        [&](Range inputs) { return count_clipped(inputs); }, pour, room, to);
}

} // namespace frusta::detail
