// Triangles and lines.
#include "calls/meshes.hpp"

#include "calls/arguments.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {

Mesh any_mesh(Trial& t, std::size_t corners) {
    Mesh mesh;
    const Topology round = corners == 3 ? Topology::fan : Topology::loop;
    mesh.topology = t.rarely() ? t.pick({Topology::fan, Topology::loop})
                               : t.pick({Topology::list, round, Topology::strip});
    mesh.primitive_restart = t.below(3) == 2;
    const bool list = mesh.topology == Topology::list;
    if (const Shell* shape = t.setting.shape) {
        const std::size_t vertices = shape->vertices.size();
        const std::size_t length =
            shape->indices.size() / (list ? corners : 3) * (list ? corners : 1);
        mesh.positions = t.flip() ? doubles(t, vertices) : planar(t, vertices);
        const std::span indices(t.input(length, Format::float32, 1).at<std::uint32_t>(), length);
        std::copy_n(shape->indices.begin(), length, indices.begin());
        mesh.indices = indices;
        return mesh;
    }
    // Many vertices make the indices scattered.
    const std::size_t few = 1 + t.random.below(70);
    const auto vertices = t.pick<std::size_t>({few, few, few, 1 + t.random.below(600), 2000});
    const std::size_t length = t.about(t.count * (list ? corners : 1));
    const std::size_t base = t.one_in(2) ? t.random.below(vertices) : 0;
    mesh.indexed = !t.one_in(6);
    mesh.positions = any_positions(t, mesh.indexed ? t.about(vertices) : length);
    mesh.indices = any_indices(t, length, vertices - base, mesh.primitive_restart);
    mesh.base_vertex = static_cast<std::int64_t>(base);
    if (t.rarely()) {
        const std::int64_t small = static_cast<std::int64_t>(t.below(9)) - 4;
        mesh.base_vertex = small * (std::int64_t{1} << (t.flip() ? 0 : t.below(61)));
    }
    return mesh;
}

namespace {

struct Draw {
    Projector projector;
    Mesh mesh;
    std::span<float> scratch;
    TriangleOptions how;

    Draw(Trial& t, std::size_t corners)
        : projector(any_projector(t)), mesh(any_mesh(t, corners)),
          scratch(t.scratch(t.about(scratch_size(mesh)))),
          how{t.pick({Cull::back, Cull::front, Cull::none}),
              t.pick({Winding::counter_clockwise, Winding::clockwise}),
              t.mostly(t.pick({0.0, 500.0})), t.below(3) == 2} {}

    std::size_t most_pieces() const {
        return how.depth_clamp ? max_pieces_per_clamped_triangle : max_pieces_per_triangle;
    }
};

#define MESH_FORMS(how, count, call)                                                               \
    FORMS_WITH(how, count, call, out, d.projector, d.mesh, d.scratch)

template <class Primitive>
void require_finite(Trial& t, std::span<Primitive> primitives) {
    for (const Primitive& primitive : primitives.first(t.to_check(primitives.size()))) {
        for (const ScreenVertex& v : primitive.vertices) {
            const double sum = double{v.x} + v.y + v.depth + v.inv_w + v.weights[0] + v.weights[1];
            t.require(std::isfinite(sum + v.weights[2]), "clipped primitives are finite");
        }
    }
}

void kept_triangles(Trial& t) {
    const Draw d(t, 3);
    std::span<std::uint32_t> out;
    list_indices(t, d.mesh.triangle_count(), out,
                 MESH_FORMS(d.how, count_kept_triangles, cull_triangles));
}

void sorted_triangles(Trial& t) {
    const Draw d(t, 3);
    sort_things(t, d.projector, d.mesh, d.mesh.triangle_count(), sort_scratch_size(d.mesh),
                TriangleSortOptions{t.flip(), d.how.cull, d.how.front});
}

void clipped_triangles(Trial& t) {
    constexpr std::size_t padding =
        sizeof(ScreenTriangle) - offsetof(ScreenTriangle, front_facing) - 1;
    const Draw d(t, 3);
    std::span<ScreenTriangle> out;
    const std::size_t kept = t.list(
        MESH_FORMS(d.how, count_clipped_triangles, clip_triangles), d.mesh.triangle_count(),
        d.most_pieces(), [&](std::size_t room) { out = t.array<ScreenTriangle>(room, padding); });
    require_finite(t, out.first(kept));
}

void clipped_lines(Trial& t) {
    const Draw d(t, 2);
    const LineOptions how = {d.how.guard_band, d.how.depth_clamp};
    std::span<ScreenLine> out;
    const std::size_t kept =
        t.list(MESH_FORMS(how, count_clipped_lines, clip_lines), d.mesh.line_count(),
               how.depth_clamp ? max_pieces_per_clamped_line : 1,
               [&](std::size_t room) { out = t.array<ScreenLine>(room); });
    require_finite(t, out.first(kept));
}

void polylines(Trial& t) {
    const CalibratedCamera camera = any_real_camera(t);
    Mesh mesh = any_mesh(t, 2);
    // A line is much work, and the kernels never see more than one at a time.
    const std::size_t length = t.setting.special_values ? 6 : 2 * t.count;
    mesh.indices = mesh.indices.slice(0, std::min(length, mesh.indices.size()));
    if (!mesh.indexed) {
        mesh.positions = mesh.positions.slice(0, std::min(length, mesh.positions.size()));
    }
    const LineOptions how = {t.mostly(t.pick({0.0, 500.0})), t.rarely(),
                             t.mostly(t.pick({2.0, 0.25}))};
    const std::span<float> unused;
    const Result<std::size_t> needed = count_clipped_lines(camera, mesh, unused, how);
    std::span<ScreenLine> out;
    const std::size_t kept = t.list(
        FORMS_WITH(how, count_clipped_lines, clip_lines, out, camera, mesh, unused),
        (needed ? *needed : 0) + 3, 1, [&](std::size_t room) { out = t.array<ScreenLine>(room); });
    require_finite(t, out.first(kept));
}

TriangleArrays any_arrays(Trial& t, std::size_t room) {
    // Strides are rare here, since one of them takes every array off the SIMD path.
    const auto some = [&]<class T>(Strided<T>& view, bool usual) {
        if (usual ? !t.one_in(2) : t.below(3) == 2) {
            view = t.one_in(24) ? t.output<T>(room) : Strided<T>(t.array<T>(room));
        }
    };
    TriangleArrays out;
    for (CornerArrays& corner : out.corners) {
        some(corner.x, true);
        some(corner.y, true);
        some(corner.inv_w, true);
        some(corner.depth, false);
    }
    CornerArrays& weighted = out.corners[t.below(3)];
    some(weighted.weights[t.below(3)], false);
    some(out.source_vertices[t.below(3)], false);
    some(out.front_facing, false);
    some(out.draw, false);
    out.source = t.one_in(2) ? t.output<std::uint32_t>(room, 4) : t.array<std::uint32_t>(room);
    return out;
}

void lean_triangles(Trial& t) {
    const Draw d(t, 3);
    TriangleArrays out;
    const std::size_t kept =
        t.list(MESH_FORMS(d.how, count_clipped_triangles, setup_triangles), d.mesh.triangle_count(),
               d.most_pieces(), [&](std::size_t room) { out = any_arrays(t, room); });
    if (kept != 0 && out.source.wanted()) {
        SERIAL(d.mesh.triangle_vertices(at(out.source, 0)));
    }
    // Each search for the start of a run may be long.
    for (std::size_t i = 0; i < t.to_check(kept) && i < 300 && out.source.wanted(); ++i) {
        t.require(d.mesh.triangle_vertices(at(out.source, i)).has_value(),
                  "a source names a triangle");
    }
}

/// Two meshes, drawn up to three times.
void listed_triangles(Trial& t) {
    const Draw d(t, 3);
    const Mesh meshes[] = {d.mesh, Mesh::unindexed(d.mesh.positions.slice(0, 3), Topology::fan)};
    const std::uint32_t numbers[] = {0, d.mesh.positions.size() >= 3 ? 1U : 0U,
                                     t.rarely() ? 2U : 0U};
    const std::size_t count = 1 + t.below(3);
    const Draws draws = {meshes, {numbers, count}, any_models(t, t.about(count))};
    TriangleArrays out;
    t.list(FORMS_WITH(d.how, count_clipped_triangles, setup_triangles, out, d.projector, draws,
                      d.scratch),
           count * d.mesh.triangle_count() + 1, d.most_pieces(),
           [&](std::size_t room) { out = any_arrays(t, room); });
}

Description of_meshes(const char* name, void (*describe)(Trial&)) {
    return {.names = name, .describe = describe, .largest_timed = fewer, .takes_mesh = true};
}

const Descriptions descriptions({
    of_meshes("cull_triangles", kept_triangles),
    of_meshes("sort_triangles", sorted_triangles),
    of_meshes("clip_triangles", clipped_triangles),
    of_meshes("setup_triangles", lean_triangles),
    of_meshes("setup_draws", listed_triangles),
    of_meshes("clip_lines", clipped_lines),
    {"distorted_lines", polylines, 4096, weighing(256)},
});

} // namespace
} // namespace frusta::test
