// Strips, fans, loops, restarts and base vertices against Mesa's own primitive assembly.
#include "oracles/mesa.hpp"
#include "support/backends.hpp"
#include "support/random.hpp"

#include <frusta/lines.hpp>

#include <algorithm>

namespace frusta::oracles {
namespace {

constexpr std::size_t assembled_vertices = 400;

/// For each primitive in turn, the x and y of its corners.
template <class Primitive>
std::vector<std::vector<Vec3>> corners_of(const std::vector<Primitive>& primitives) {
    std::vector<std::vector<Vec3>> corners;
    for (const Primitive& primitive : primitives) {
        corners.emplace_back();
        for (const ScreenVertex& v : primitive.vertices) {
            corners.back().push_back({v.x, v.y, v.depth});
        }
    }
    return corners;
}

/// OpenGL leaves open which corner of a triangle comes first.
bool is_same_primitive(std::vector<Vec3> ours, const std::vector<Vec3>& theirs) {
    const auto close = [](const Vec3& a, const Vec3& b) { return window_error(a, b) <= 1; };
    for (std::size_t turn = 0; turn < (ours.size() == 3 ? 3U : 1U); ++turn) {
        if (std::ranges::equal(ours, theirs, close)) {
            return true;
        }
        std::rotate(ours.begin(), ours.begin() + 1, ours.end());
    }
    return false;
}

void compare_assembly(const Mesh& mesh, std::size_t corners, Cull cull) {
    const auto theirs = mesa_draw(mesh, corners, cull);
    CHECK(theirs.size() > 5);
    std::vector<float> scratch(scratch_size(mesh));
    test::on_every_backend([&](const Options& options) {
        const Projector projector =
            Projector::create(Mat4::identity(), viewport, Conventions::opengl(), options).value();
        std::vector<ScreenTriangle> triangles(corners == 3 ? mesh.triangle_count() : 0);
        std::vector<ScreenLine> lines(corners == 2 ? mesh.line_count() : 0);
        if (corners == 3) {
            triangles.resize(clip_triangles(projector, mesh, scratch, triangles, {cull}).value());
        } else {
            lines.resize(clip_lines(projector, mesh, scratch, lines).value());
        }
        CHECK(std::ranges::equal(corners == 3 ? corners_of(triangles) : corners_of(lines), theirs,
                                 is_same_primitive));
    });
}

template <class Index>
void compare_indexed(test::Random& random, Mesh mesh, std::size_t corners) {
    for (const bool restart : {false, true}) {
        INFO(sizeof(Index), " bytes, restart ", restart);
        // No index comes twice, since Mesa keeps some triangles that have no area.
        std::vector<Index> indices(210);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            indices[i] =
                static_cast<Index>(restart && random.one_in(6) ? SIZE_MAX : 20 + i * 37 % 211);
        }
        mesh.indices = indices;
        mesh.primitive_restart = restart;
        mesh.base_vertex = random.pick({0, 150});
        compare_assembly(mesh, corners, random.pick({Cull::none, Cull::back}));
    }
}

TEST_CASE("every topology is assembled as Mesa assembles it") {
    test::Random random(31);
    std::vector<float> floats(3 * assembled_vertices);
    std::ranges::generate(floats, [&] { return random.signed_unit() * 0.9F; });
    const Positions positions = Positions::packed(floats.data(), assembled_vertices);
    for (const std::size_t corners : {2U, 3U}) {
        for (const Topology topology :
             {Topology::list, Topology::strip, corners == 3 ? Topology::fan : Topology::loop}) {
            INFO(corners, " corners, topology ", static_cast<int>(topology));
            compare_assembly(Mesh::unindexed(positions.slice(0, 396), topology), corners,
                             Cull::back);
            const Mesh mesh = {.positions = positions, .topology = topology};
            compare_indexed<std::uint8_t>(random, mesh, corners);
            compare_indexed<std::uint16_t>(random, mesh, corners);
            compare_indexed<std::uint32_t>(random, mesh, corners);
        }
    }
}

} // namespace
} // namespace frusta::oracles
