// Strips, fans, loops, restarts, base vertices and small draws: each against the plain list that
// it stands for.
#include "ops/mesh/draws.hpp"
#include "support/point_clouds.hpp"

#include <utility>

namespace frusta::test {
namespace {

using Sources = std::vector<std::uint32_t>;

/// Each primitive of a draw, found by splitting its indices into runs, one after the other.
struct Expansion {
    std::vector<std::uint32_t> list;
    Sources sources;

    Expansion(const Draw& draw, std::size_t corners) {
        std::size_t start = 0;
        for (std::size_t end = 0; end <= draw.vertices.size(); ++end) {
            if (end == draw.vertices.size() || draw.vertices[end] == Draw::restart) {
                add_run(draw, start, end, corners);
                start = end + 1;
            }
        }
    }

    void add_run(const Draw& draw, std::size_t start, std::size_t end, std::size_t corners) {
        const Topology topology = draw.mesh().topology;
        const std::size_t step = topology == Topology::list ? corners : 1;
        const auto add = [&](std::size_t at, std::array<std::size_t, 3> places) {
            sources.push_back(static_cast<std::uint32_t>(at / step));
            for (std::size_t i = 0; i < corners; ++i) {
                list.push_back(draw.vertices[places[i]]);
            }
        };
        for (std::size_t at = start; at + corners <= end; at += step) {
            if (topology == Topology::strip && corners == 3 && (at - start) % 2 == 1) {
                add(at, {at + 1, at, at + 2});
            } else {
                add(at, {topology == Topology::fan ? start : at, at + 1, at + 2});
            }
        }
        if (topology == Topology::loop && end - start >= 2) {
            add(end - 1, {end - 1, start});
        }
    }

    template <class Primitive>
    std::vector<Primitive> renumbered(std::vector<Primitive> primitives) const {
        for (Primitive& primitive : primitives) {
            primitive.source = sources[primitive.source];
        }
        return primitives;
    }
};

/// The same triangles or lines, after so many that are never drawn that no vertex is far from
/// being used. Scattered draws are thereby compared with ones that go through the scratch memory.
std::vector<std::uint32_t> padded(std::vector<std::uint32_t> list, const Draw& draw) {
    list.resize(list.size() + 6 * (draw.cloud.size() / 6 + 1), Draw::invalid_vertex);
    return list;
}

TEST_CASE("every kind of draw gives the triangles of its plain list") {
    on_every_backend([](const Options& options) {
        Random random(50);
        std::size_t drawn = 0;
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Draw draw(random, 3, random.pick<std::size_t>({0, 2, 7, 100, 700}));
            const Expansion plain(draw, 3);
            const std::vector<std::uint32_t> list = padded(plain.list, draw);
            const Mesh listed = {draw.mesh().positions, list};
            const Projector projector = random_camera(random).projector(options);
            const TriangleOptions how = random_triangle_options(random);

            const auto pieces = clipped(projector, draw.mesh(), how);
            CHECK(same_primitives(pieces, plain.renumbered(clipped(projector, listed, how))));
            Sources expected = kept(projector, listed, how);
            for (std::uint32_t& source : expected) {
                source = plain.sources[source];
            }
            CHECK(kept(projector, draw.mesh(), how) == expected);
            drawn += pieces.size();
        }
        CHECK(drawn > 100);
    });
}

TEST_CASE("every kind of draw gives the lines of its plain list") {
    on_every_backend([](const Options& options) {
        Random random(51);
        std::size_t drawn = 0;
        for (std::size_t round = 0; round < repetitions(64); ++round) {
            const Draw draw(random, 2, random.pick<std::size_t>({0, 1, 2, 7, 100, 700}));
            const Expansion plain(draw, 2);
            const std::vector<std::uint32_t> list = padded(plain.list, draw);
            const Projector projector = random_camera(random).projector(options);
            const auto lines = clipped_lines(projector, draw.mesh());
            CHECK(same_primitives(
                lines, plain.renumbered(clipped_lines(projector, {draw.mesh().positions, list}))));
            drawn += lines.size();
        }
        CHECK(drawn > 100);
    });
}

TEST_CASE("a source names its vertices, and a number that restarts names none") {
    Random random(52);
    for (std::size_t round = 0; round < repetitions(200); ++round) {
        const std::size_t corners = 2 + round % 2;
        const Draw draw(random, corners, 40);
        const Expansion plain(draw, corners);
        Sources sources;
        std::vector<std::uint32_t> list;
        for (std::uint32_t source = 0; source < 45; ++source) {
            const auto note = [&](const auto& vertices) {
                if (vertices) {
                    sources.push_back(source);
                    list.insert(list.end(), vertices->begin(), vertices->end());
                } else {
                    CHECK(vertices.error() == Error::index_out_of_range);
                }
            };
            corners == 3 ? note(draw.mesh().triangle_vertices(source))
                         : note(draw.mesh().line_vertices(source));
        }
        CHECK(sources == plain.sources);
        CHECK(list == plain.list);
    }
}

TEST_CASE("a strip keeps its winding after a restart at an odd place") {
    const Cloud cloud = cloud_of({{-1, -1, 4}, {1, -1, 4}, {-1, 1, 4}, {1, 1, 4}});
    const std::uint8_t indices[] = {0, 1, 2, 3, 0xFF, 0, 1, 2, 3};
    const Mesh mesh = {cloud.positions(), indices, Topology::strip, true};
    CHECK(mesh.triangle_count() == 7);
    CHECK(mesh.triangle_vertices(6).value() == std::array<std::uint32_t, 3>{2, 1, 3});
    on_every_backend([&](const Options& options) {
        CHECK(kept(simple_camera().projector(options), mesh, {Cull::back}) == Sources{0, 1, 5, 6});
    });
}

TEST_CASE("threads find the starts of runs, however long those are") {
    Random random(53);
    const Camera camera = random_camera(random);
    const Projector shared = camera.projector({.parallel = dealing_threads(3)});
    for (std::size_t round = 0; round < repetitions(8); ++round) {
        const Draw draw(random, 3, 100'000, random.pick<std::size_t>({5, 900, 40'000}));
        CHECK(kept(shared, draw.mesh(), {Cull::back}) ==
              kept(camera.projector(), draw.mesh(), {Cull::back}));
    }
}

TEST_CASE("threads clip a mesh as one does, and find a bad index anywhere") {
    Random random(55);
    Shell shell = random_shell(random, 160);
    std::vector<float> scratch(scratch_size(shell.mesh()));
    std::vector<ScreenTriangle> out;
    for (std::size_t round = 0; round < 4; ++round) {
        const Camera camera = random_camera(random);
        const Projector shared = camera.projector({.parallel = dealing_threads(2)});
        const TriangleOptions how = {round % 2 == 0 ? Cull::none : Cull::back};
        out.resize(shell.mesh().triangle_count() * max_pieces_per_triangle);
        out.resize(clip_triangles(shared, shell.mesh(), scratch, out, how).value());
        CHECK(same_primitives(out, clipped(camera.projector(), shell.mesh(), how)));

        std::uint32_t& index = shell.indices[round * (shell.indices.size() - 1) / 3];
        const std::uint32_t good = std::exchange(index, UINT32_MAX);
        CHECK(clip_triangles(shared, shell.mesh(), scratch, out).error() ==
              Error::index_out_of_range);
        index = good;
    }
}

TEST_CASE("a small draw touches little of the scratch memory, in every call") {
    on_every_backend([](const Options& options) {
        Random random(54);
        const Cloud cloud = random_cloud(random, 20'000);
        const Projector projector = random_camera(random).projector(options);
        for (const std::uint32_t spacing : {1U, 61U}) {
            std::vector<std::uint32_t> indices(300);
            for (std::uint32_t i = 0; i < 300; ++i) {
                indices[i] = 1000 + i * spacing;
            }
            const Mesh mesh = {cloud.positions(), indices};
            constexpr float untouched = -77;
            std::vector<float> scratch(scratch_size(mesh), untouched);
            CHECK(count_kept_triangles(projector, mesh, scratch).value() > 0);
            CHECK(count_clipped_triangles(projector, mesh, scratch).value() > 0);
            CHECK(count_clipped_lines(projector, mesh, scratch).value() > 0);
            CHECK(std::ranges::count(scratch, untouched) >= 5 * (20'000 - 300));
        }
    });
}

TEST_CASE("bad draws are refused by name") {
    const Cloud cloud = cloud_of({{0, 1, 2}, {1, -1, 2}, {-1, -1, 2}, {0, 0, 2}});
    const Positions positions = cloud.positions();
    on_every_backend([&](const Options& options) {
        const Projector projector = simple_camera().projector(options);
        std::vector<float> scratch(20);
        const auto triangles = [&](const Mesh& mesh) {
            return count_clipped_triangles(projector, mesh, scratch).error();
        };
        const auto lines = [&](const Mesh& mesh) {
            return count_clipped_lines(projector, mesh, scratch).error();
        };
        const std::uint16_t indices[] = {5, 6, 7, 0xFFFF};
        const auto based = [&](std::int64_t base, bool restart = true) {
            return triangles({positions, indices, Topology::strip, restart, base});
        };
        CHECK(based(-5) == Error::none);
        CHECK(based(-4) == Error::none);
        for (const std::int64_t base : {std::int64_t{-6}, std::int64_t{-3}, INT64_MIN, INT64_MAX,
                                        (std::int64_t{1} << 32) - 5}) {
            CHECK(based(base) == Error::index_out_of_range);
        }
        CHECK(based(-5, false) == Error::index_out_of_range);
        CHECK(lines({positions, Indices(indices).slice(3, 1), Topology::loop, true}) ==
              Error::none);

        CHECK(triangles({.positions = positions, .topology = Topology::strip}) ==
              Error::missing_indices);
        CHECK(triangles(Mesh::unindexed(positions)) == Error::incomplete_primitive);
        CHECK(lines(Mesh::unindexed(positions)) == Error::none);
        CHECK(triangles(Mesh::unindexed(positions, Topology::loop)) == Error::unsupported_format);
        CHECK(lines(Mesh::unindexed(positions, Topology::fan)) == Error::unsupported_format);
        CHECK(lines(Mesh::unindexed(positions, static_cast<Topology>(4))) ==
              Error::unknown_enum_value);
    });
}

} // namespace
} // namespace frusta::test
