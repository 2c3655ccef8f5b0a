#include "guarantees/calls.hpp"

#include <frusta/triangle_setup.hpp>

namespace frusta::test {
namespace {

void setup_calls(Rehearsal& r) {
    const Projector projector = r.projector();
    Shell shell = random_shell(r.random, r.count == Rehearsal::large_count ? 96 : 6);
    for (float& coordinate : shell.vertices.floats) {
        coordinate += 0.01F; // No vertex lies in the plane of an eye at the origin.
    }
    const std::size_t room = shell.indices.size() * 3;
    std::vector<float> x(room);
    std::vector<float> depth(room);
    std::vector<std::uint32_t> vertices(room);
    std::vector<float> scratch(scratch_size(shell.mesh()));
    const auto arrays = [&](std::size_t size) -> TriangleArrays {
        return {.corners = {{.x = {x.data(), size}}, {.depth = {depth.data(), size}}},
                .source_vertices = {{vertices.data(), size}}};
    };
    const auto hash_first = [&](std::size_t count) {
        r.hash(first_of(x, count), first_of(depth, count), first_of(vertices, count));
    };
    hash_first(r.shared("setup_triangles", [&] {
        return setup_triangles(projector, shell.mesh(), scratch, arrays(room));
    }));

    // Scattered doubles in a strip that restarts take the most stack.
    const Cloud cloud = random_cloud(r.random, 2000);
    const std::vector<double> doubles(cloud.floats.begin(), cloud.floats.end());
    std::vector<std::uint16_t> indices(r.count % 100 + 3);
    for (std::uint16_t& index : indices) {
        index = static_cast<std::uint16_t>(r.random.one_in(9) ? 0xFFFF : r.random.below(2000));
    }
    const Mesh strip = {Positions::packed_doubles(doubles.data(), cloud.size()), indices,
                        Topology::strip, true};
    scratch.resize(scratch_size(strip));
    hash_first(r.serial("setup_triangles of a scattered strip", [&] {
        return setup_triangles(projector, strip, scratch, arrays(std::min<std::size_t>(room, 650)));
    }));
    r.serial("setup_triangles_in_pieces", [&] {
        return setup_triangles_in_pieces(projector, strip, scratch, arrays(20), hash_first);
    });
    const Mesh fan = Mesh::unindexed(cloud.positions(), Topology::fan);
    r.hash(r.serial("Mesh::triangle_vertices", [&] { return fan.triangle_vertices(5); }));
}

const Family setup_family("triangle_setup", setup_calls);

} // namespace
} // namespace frusta::test
