#include "guarantees/calls.hpp"

namespace frusta::test {
namespace {

/// Large triangles, most of which need clipping. They come in pairs, so they also make whole lines.
Shell scattered_triangles(Rehearsal& r) {
    Shell shape = {random_cloud(r.random, r.count + 2), std::vector<std::uint32_t>(6 * r.count)};
    for (std::uint32_t& index : shape.indices) {
        index = static_cast<std::uint32_t>(r.random.below(shape.vertices.size()));
    }
    return shape;
}

template <class Primitives>
void hash_primitives(Rehearsal& r, const Primitives& primitives) {
    for (const auto& primitive : primitives) {
        r.hash(primitive.source);
        for (const ScreenVertex& vertex : primitive.vertices) {
            r.hash(vertex.x, vertex.y, vertex.depth, vertex.inv_w, vertex.weights);
        }
    }
}

void calls(Rehearsal& r) {
    const Projector projector = r.projector();
    const Shell shape =
        r.count == Rehearsal::large_count ? random_shell(r.random, 96) : scattered_triangles(r);
    const Mesh mesh = shape.mesh();
    std::vector<float> scratch(scratch_size(mesh));

    std::vector<std::uint32_t> kept(shape.indices.size() / 3);
    const auto hash_kept = [&](std::size_t count) { r.hash(first_of(kept, count)); };
    r.hash(r.shared("count_kept_triangles",
                    [&] { return count_kept_triangles(projector, mesh, scratch); }));
    hash_kept(r.shared("cull_triangles", [&] {
        return cull_triangles(projector, mesh, scratch, kept, {Cull::back});
    }));
    r.serial("cull_triangles_in_pieces", [&] {
        return cull_triangles_in_pieces(projector, mesh, scratch,
                                        std::span(kept).first(kept.size() / 9 + 1), hash_kept);
    });

    std::vector<ScreenTriangle> triangles(
        max_pieces_per_triangle + r.shared("count_clipped_triangles", [&] {
            return count_clipped_triangles(projector, mesh, scratch);
        }));
    const auto hash_triangles = [&](std::size_t count) {
        hash_primitives(r, first_of(triangles, count));
    };
    hash_triangles(r.shared("clip_triangles",
                            [&] { return clip_triangles(projector, mesh, scratch, triangles); }));
    const std::size_t room = std::max(max_pieces_per_triangle, triangles.size() / 9);
    r.serial("clip_triangles_in_pieces", [&] {
        return clip_triangles_in_pieces(projector, mesh, scratch, std::span(triangles).first(room),
                                        hash_triangles, {.guard_band = 100});
    });

    std::vector<ScreenLine> lines(1 + r.shared("count_clipped_lines", [&] {
        return count_clipped_lines(projector, mesh, scratch);
    }));
    const auto hash_lines = [&](std::size_t count) { hash_primitives(r, first_of(lines, count)); };
    hash_lines(r.shared("clip_lines", [&] { return clip_lines(projector, mesh, scratch, lines); }));
    r.serial("clip_lines_in_pieces", [&] {
        return clip_lines_in_pieces(projector, mesh, scratch,
                                    std::span(lines).first(lines.size() / 9 + 1), hash_lines);
    });
}

const Family family("mesh", calls);

} // namespace
} // namespace frusta::test
